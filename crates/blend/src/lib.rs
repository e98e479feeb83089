//! The pixel equations of both blend families.
