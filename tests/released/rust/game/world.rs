//! The game itself: a ship, stars and mines, in a space that wraps around.

use acetate::{Artwork, Color, Gradient, Input, Key, Matrix, NodeId, Path, Point, Scene, Stroke};
use anyhow::Result;

pub const STARS: usize = 10;
pub const MAP_SIDE: u32 = 96;
const MINES: usize = 36;
const SPECKS: usize = 900;
const SPACE: f64 = 2600.0;
const THRUST: f64 = 900.0;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Speck,
    Star,
    Mine,
}

struct Body {
    kind: Kind,
    place: [f64; 2],
    node: NodeId,
}

pub struct World {
    pub hull: f64,
    pub score: u32,
    /// What has happened that the player should be told.
    pub news: Option<&'static str>,
    scene: Scene,
    size: [f64; 2],
    ship: NodeId,
    place: [f64; 2],
    speed: [f64; 2],
    bodies: Vec<Body>,
    keys: Vec<Key>,
    /// Where the pointer pulls the ship, from the middle of the screen.
    pull: Option<[f64; 2]>,
    random: fastrand::Rng,
}

fn halo(radius: f64, color: Color) -> Artwork {
    let light =
        Gradient::radial(Point::default(), radius, &[(0.0, Color { a: 150, ..color }), (1.0, Color { a: 0, ..color })]);
    Artwork::new().fill(&Path::circle(0.0, 0.0, radius), light)
}

impl World {
    pub fn new() -> Result<Self> {
        let (gold, red, blue) = (Color::rgb(255, 209, 102), Color::rgb(255, 84, 112), Color::rgb(79, 216, 255));
        let star = halo(46.0, gold)
            .fill(&Path::from_svg("M0-17L5-5L17 0L5 5L0 17L-5 5L-17 0L-5-5Z")?, Color::rgb(255, 244, 214));
        let spikes = Path::from_svg("M-22 0H22M0-22V22M-15-15L15 15M-15 15L15-15")?;
        let mine = halo(40.0, red)
            .stroke(&spikes, Stroke::new(3.0), red)
            .fill(&Path::circle(0.0, 0.0, 13.0), Color::rgb(70, 16, 40));
        let ship = halo(44.0, blue).fill(&Path::from_svg("M22 0L-15-14L-8 0L-15 14Z")?, Color::rgb(234, 244, 255));
        let speck = Artwork::new().fill(&Path::circle(0.0, 0.0, 1.3), Color::rgb(120, 140, 200));

        let (mut scene, mut bodies) = (Scene::new(1280, 720)?, Vec::new());
        scene.set_background(Color::rgb(7, 11, 28));
        for (kind, count, artwork) in
            [(Kind::Speck, SPECKS, speck), (Kind::Star, STARS, star), (Kind::Mine, MINES, mine)]
        {
            for _ in 0..count {
                bodies.push(Body { kind, place: [0.0; 2], node: scene.add(scene.root(), artwork.clone())? });
            }
        }
        let ship = scene.add(scene.root(), ship)?;
        let (size, random) = ([1280.0, 720.0], fastrand::Rng::with_seed(4));
        let mut world = Self {
            hull: 1.0,
            score: 0,
            news: None,
            scene,
            size,
            ship,
            place: [0.0; 2],
            speed: [0.0; 2],
            bodies,
            keys: Vec::new(),
            pull: None,
            random,
        };
        world.restart()?;
        Ok(world)
    }

    pub fn restart(&mut self) -> Result<()> {
        (self.hull, self.score, self.speed) = (1.0, 0, [0.0; 2]);
        (0..self.bodies.len()).for_each(|index| self.scatter(index));
        self.pose()
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        self.size = [width, height].map(f64::from);
    }

    pub fn input(&mut self, input: &Input) {
        let from_middle = |at: Point| [at.x - self.size[0] / 2.0, at.y - self.size[1] / 2.0];
        match *input {
            Input::KeyDown(key) if !self.keys.contains(&key) => self.keys.push(key),
            Input::KeyUp(key) => self.keys.retain(|&other| other != key),
            Input::Down(at) => self.pull = Some(from_middle(at)),
            Input::Move(at) => self.pull = self.pull.and(Some(from_middle(at))),
            Input::Up(_) => self.pull = None,
            _ => {}
        }
    }

    pub fn aim_at_nearest_star(&mut self) {
        self.pull = self.stars_from_ship().min_by(|a, b| a[0].hypot(a[1]).total_cmp(&b[0].hypot(b[1])));
    }

    pub fn step(&mut self, seconds: f64) -> Result<()> {
        let axis = |less, more| f64::from(i8::from(self.keys.contains(&more)) - i8::from(self.keys.contains(&less)));
        let push = self.pull.unwrap_or([axis(Key::ArrowLeft, Key::ArrowRight), axis(Key::ArrowUp, Key::ArrowDown)]);
        let length = push[0].hypot(push[1]).max(1.0);
        self.speed = [0, 1].map(|i| self.speed[i] + (push[i] / length * THRUST - self.speed[i] * 2.0) * seconds);
        self.place = [0, 1].map(|i| self.place[i] + self.speed[i] * seconds);
        for index in SPECKS..self.bodies.len() {
            let [x, y] = self.offset(&self.bodies[index]);
            if x.hypot(y) < 34.0 {
                match self.bodies[index].kind {
                    Kind::Mine => (self.hull, self.news) = (self.hull - 0.25, Some("Hull damaged")),
                    _ => (self.score, self.news) = (self.score + 100, Some("Star!")),
                }
                self.scatter(index);
            }
        }
        self.pose()
    }

    /// Puts a body somewhere new, and a star or a mine away from the ship.
    fn scatter(&mut self, index: usize) {
        self.bodies[index].place = [(); 2].map(|()| self.random.f64() * SPACE);
        let [x, y] = self.offset(&self.bodies[index]);
        if index >= SPECKS && x.hypot(y) < 200.0 {
            self.scatter(index);
        }
    }

    /// The shortest way from the ship to a body.
    fn offset(&self, body: &Body) -> [f64; 2] {
        [0, 1].map(|i| (body.place[i] - self.place[i] + SPACE / 2.0).rem_euclid(SPACE) - SPACE / 2.0)
    }

    pub fn stars_from_ship(&self) -> impl Iterator<Item = [f64; 2]> {
        self.bodies.iter().filter(|body| body.kind == Kind::Star).map(|body| self.offset(body))
    }

    fn pose(&mut self) -> Result<()> {
        for index in 0..self.bodies.len() {
            let [x, y] = self.offset(&self.bodies[index]);
            self.scene.node(self.bodies[index].node)?.set_transform(Matrix::translate(640.0 + x, 360.0 + y));
        }
        let heading = Matrix::rotate(self.speed[1].atan2(self.speed[0]).to_degrees());
        self.scene.node(self.ship)?.set_transform(Matrix::translate(640.0, 360.0) * heading);
        Ok(())
    }

    /// Draws all of space, with the ship in the middle.
    pub fn draw_map(&self, pixels: &mut [[u8; 4]]) {
        pixels.fill([8, 16, 40, 255]);
        let color = |body: &Body| if body.kind == Kind::Star { [255, 209, 102, 255] } else { [190, 60, 90, 255] };
        let dots = self.bodies[SPECKS..].iter().map(|body| (self.offset(body), color(body)));
        for (offset, color) in dots.chain([([0.0; 2], [255; 4])]) {
            let [x, y] = offset.map(|length| ((length / SPACE + 0.5) * f64::from(MAP_SIDE - 1)) as usize);
            for row in pixels.chunks_mut(MAP_SIDE as usize).skip(y).take(2) {
                row.iter_mut().skip(x).take(2).for_each(|pixel| *pixel = color);
            }
        }
    }
}
