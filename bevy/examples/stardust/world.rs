//! The scene and its rules. A second movie plays on a billboard in it.

use std::f32::consts::FRAC_PI_2;

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_acetate::Flash;

/// How far the field reaches from its middle.
pub const FIELD: Vec2 = Vec2::new(8.0, 5.0);
const SPEED: f32 = 5.0;
const REACH: f32 = 0.8;

#[derive(Resource)]
pub struct Game {
    pub is_playing: bool,
    pub hull: f64,
    pub score: u32,
    pub best_score: u32,
    pub news: Option<&'static str>,
    /// How many stars and mines have been placed.
    placed: u16,
}

impl Game {
    pub fn stop(&mut self) {
        self.is_playing = false;
        self.best_score = self.best_score.max(self.score);
        if self.hull <= 0.0 {
            (self.hull, self.score) = (1.0, 0);
        }
    }

    /// Steps of an irrational share of the field spread places evenly over it.
    fn next_place(&mut self) -> Vec3 {
        self.placed = self.placed.wrapping_add(1);
        let share = (f32::from(self.placed) * Vec2::new(0.754_877_7, 0.569_840_3)).fract();
        ((2.0 * share - 1.0) * FIELD).extend(0.5).xzy()
    }
}

#[derive(Component, Clone, Copy)]
pub enum Body {
    Ship,
    Star,
    Mine,
}

impl Body {
    pub fn color(self) -> Color {
        match self {
            Self::Ship => Color::srgb_u8(150, 225, 255),
            Self::Star => Color::srgb_u8(255, 210, 80),
            Self::Mine => Color::srgb_u8(240, 70, 80),
        }
    }
}

#[derive(Component)]
pub struct Ship;

pub fn plugin(app: &mut App) {
    app.insert_resource(Game { is_playing: false, hull: 1.0, score: 0, best_score: 0, news: None, placed: 0 })
        .insert_resource(ClearColor(Color::srgb_u8(10, 14, 34)))
        .add_systems(Startup, spawn)
        .add_systems(Update, (fly, collide).chain().run_if(|game: Res<Game>| game.is_playing));
}

fn spawn(
    mut commands: Commands,
    mut game: ResMut<Game>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    assets: Res<AssetServer>,
) {
    let view = Transform::from_xyz(0.0, 9.0, 14.0).looking_at(Vec3::Y, Vec3::Y);
    commands.spawn((Camera3d::default(), Tonemapping::None, view));
    let sun = DirectionalLight { illuminance: 3000.0, ..default() };
    commands.spawn((sun, Transform::from_xyz(3.0, 8.0, 5.0).looking_at(Vec3::ZERO, Vec3::Y)));

    let mut solid = |mesh: Mesh, color: Color| (Mesh3d(meshes.add(mesh)), MeshMaterial3d(materials.add(color)));
    commands.spawn(solid(Plane3d::new(Vec3::Y, FIELD + 1.0).into(), Color::srgb_u8(36, 52, 96)));
    let hull = Mesh::from(Cone { radius: 0.4, height: 1.2 }).rotated_by(Quat::from_rotation_x(-FRAC_PI_2));
    commands.spawn((Ship, Body::Ship, solid(hull, Body::Ship.color()), Transform::from_xyz(0.0, 0.5, 3.0)));
    let star = (Body::Star, solid(Sphere::new(0.3).into(), Body::Star.color()));
    let mine = (Body::Mine, solid(Cuboid::from_length(0.6).into(), Body::Mine.color()));
    for body in [&star, &star, &mine].repeat(4) {
        commands.spawn((body.clone(), Transform::from_translation(game.next_place())));
    }

    commands.spawn((
        Flash::new(assets.load("demo://demo.swf")).opaque().resolution(0.4),
        Mesh3d(meshes.add(Rectangle::new(6.4, 3.6))),
        Transform::from_xyz(-6.0, 2.0, -6.0).with_rotation(Quat::from_rotation_y(0.4)),
    ));
}

/// Keys that the UI has consumed are not among these.
fn fly(mut ship: Single<&mut Transform, With<Ship>>, keys: Res<ButtonInput<KeyCode>>, time: Res<Time>) {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let wish =
        Vec3::new(axis(KeyCode::ArrowLeft, KeyCode::ArrowRight), 0.0, axis(KeyCode::ArrowUp, KeyCode::ArrowDown));
    let Ok(heading) = Dir3::new(wish) else { return };
    let edge = FIELD.extend(1.0).xzy();
    ship.translation = (ship.translation + heading * SPEED * time.delta_secs()).clamp(-edge, edge);
    ship.look_to(heading, Vec3::Y);
}

fn collide(
    ship: Single<&Transform, With<Ship>>,
    mut others: Query<(&Body, &mut Transform), Without<Ship>>,
    mut game: ResMut<Game>,
) {
    for (body, mut transform) in &mut others {
        if transform.translation.distance(ship.translation) > REACH {
            continue;
        }
        transform.translation = game.next_place();
        if let Body::Star = body {
            game.score += 100;
            game.news = Some("Star!");
        } else {
            game.hull -= 0.25;
            game.news = Some("Hull damaged");
        }
    }
}
