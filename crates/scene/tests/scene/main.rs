//! The display list: its links, its geometry and what lies under a point.

mod geometry;
mod picking;
mod tree;
