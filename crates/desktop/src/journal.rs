//! What the user has done to a movie. Going back means playing again from the start with the same
//! input, which gives the same pictures.

use acetate::{Input, Matrix, Point};

/// Something that changes what a movie does.
#[derive(Clone)]
pub enum Event {
    Input(Input),
    ForcePlay(bool),
}

/// Each event with the tick that it followed. Positions are the movie's own, so that they outlast
/// a change of zoom or window size.
#[derive(Default)]
pub struct Journal(Vec<(u64, Event)>);

/// The same input with its position in another space.
pub fn moved(input: &Input, matrix: Matrix) -> Input {
    let place = |point| {
        let Point { x, y } = matrix.apply(point);
        Point::new((x * 1000.0).round() / 1000.0, (y * 1000.0).round() / 1000.0)
    };
    match *input {
        Input::Move(point) => Input::Move(place(point)),
        Input::Down(point) => Input::Down(place(point)),
        Input::Up(point) => Input::Up(place(point)),
        _ => input.clone(),
    }
}

impl Journal {
    pub fn add(&mut self, tick: u64, event: Event) {
        self.0.push((tick, event));
    }

    pub fn after(&self, tick: u64) -> impl Iterator<Item = &Event> {
        let first = self.0.partition_point(|entry| entry.0 < tick);
        self.0[first..].iter().take_while(move |entry| entry.0 == tick).map(|entry| &entry.1)
    }

    pub fn last_tick(&self) -> u64 {
        self.0.last().map_or(0, |entry| entry.0)
    }

    /// Forgets what followed `tick` and later ticks.
    pub fn truncate(&mut self, tick: u64) {
        self.0.truncate(self.0.partition_point(|entry| entry.0 < tick));
    }

    /// As an input file for a viewport that shows the movie through `matrix`.
    pub fn to_text(&self, matrix: Matrix) -> String {
        let line = |(tick, event): &(u64, Event)| match event {
            Event::Input(input) => Some(format!("{tick} {}\n", moved(input, matrix))),
            Event::ForcePlay(_) => None,
        };
        self.0.iter().filter_map(line).collect()
    }
}
