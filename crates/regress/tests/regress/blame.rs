use std::collections::BTreeMap;

use acetate_playback::Cancel;
use acetate_regress::{Blame, Checker, Keep, KnownFailures, Outcome, Property, Spool, accept};
use fastrand::Rng;

use crate::*;

/// A case of `scene.toml`.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        let case = "movie = 'scene.toml'\nimage = [{ frame = 1, file = 'expected.png' }]";
        std::fs::write(folder.0.path().join("case.toml"), case).unwrap();
        folder
    }

    fn scene(&self) -> std::path::PathBuf {
        self.0.path().join("scene.toml")
    }

    fn check(&self, keep: Keep) -> Outcome {
        let mut checker = Checker { cancel: Cancel::default(), renderer: Renderer::new(1), keep };
        checker.check_file(&self.0.path().join("case.toml"), &KnownFailures::default())
    }

    fn accept(&self) {
        let outcome = self.check(Keep { exhibits: None, renewals: Some(Spool::new().unwrap()) });
        assert_eq!(accept::accept([&outcome], &[], false).unwrap().mended, 1, "{:?}", outcome.faults);
    }

    /// None if the picture is as it was.
    fn blame(&self) -> Option<Blame> {
        let outcome = self.check(Keep::default());
        assert_eq!(outcome.pictures.len(), 1, "{:?}", outcome.faults);
        outcome.mismatches().next().map(|verdict| verdict.blame.clone().unwrap())
    }
}

/// Changes one property of a node, and says which.
fn change(scene: &mut Scene, id: NodeId, other: NodeId, rng: &mut Rng) -> Property {
    let node = &mut scene[id];
    let mut draws = node.shape.as_ref().unwrap().draws().to_vec();
    let property = match rng.u8(..11) {
        0 => {
            node.blend = if rng.bool() { BlendMode::NORMAL } else { BlendMode::all().nth(rng.usize(..27)).unwrap() };
            Property::Mode
        }
        1 => {
            node.color.multiply[3] = rng.i16(0..200);
            Property::Opacity
        }
        2 => {
            draws[0].paint = random::paint(rng);
            Property::Colour
        }
        3 => {
            node.color.add[1] = rng.i16(20..200);
            Property::ColourTransform
        }
        4 => {
            node.filters.push(Filter::Blur(Blur { x: 6.0, y: rng.f32() * 9.0, passes: 1 }));
            Property::Filter
        }
        5 => {
            draws[0].path = draws[0].path.map(|point| Point::new(point.x * 0.7, point.y + 3.0));
            Property::Shape
        }
        6 => {
            node.matrix = random::matrix(rng);
            Property::Transform
        }
        7 => {
            node.visible ^= true;
            Property::Visibility
        }
        8 => {
            scene.remove(id);
            return Property::Presence;
        }
        _ => {
            let is_free = scene.mask(id).is_none() && scene.masked(other).is_none();
            scene.set_mask(id, is_free.then_some(other));
            return Property::Mask;
        }
    };
    node.shape = Some(Shape::new(draws));
    property
}

#[test]
fn one_random_change_is_blamed_on_its_node_and_property() {
    let mut seen = BTreeMap::new();
    for seed in 0..SEEDS {
        let mut sheet = Sheet::seeded(seed);
        let nodes: Vec<_> = sheet.snapshot().nodes().iter().map(|node| node.id).collect();
        for (index, &id) in nodes.iter().enumerate() {
            sheet.scene[id].name = format!("node{index}");
        }
        if !sheet.can_be_saved_and_drawn() {
            continue;
        }
        let folder = Folder::new();
        sheet.save(&folder.scene());
        folder.accept();

        let mut rng = Rng::with_seed(seed);
        for _ in 0..8 {
            let mut changed = sheet.clone();
            let [id, other] = [(); 2].map(|()| nodes[rng.usize(..nodes.len())]);
            let property = change(&mut changed.scene, id, other, &mut rng);
            if !changed.can_be_saved_and_drawn() {
                continue;
            }
            changed.save(&folder.scene());
            let Some(blame) = folder.blame() else { continue };
            let named = (blame.path.clone(), blame.changes.first().map(|change| change.property));
            assert_eq!(named, (sheet.scene.path(id), Some(property)), "seed {seed}: {blame:#?}");
            *seen.entry(property).or_insert(0) += 1;
        }
    }
    assert!(seen.len() == 10 && seen.values().all(|&count| count >= 5), "{seen:?}");
}

const SCENE: &str = r##"version = 1
size = [40, 20]
background = "white"
[layer]
blend = "layer"
mask = "hole"
[layer."#0"]
rect = [0, 0, 10, 10]
fill = "red"
[layer."#1"]
rect = [5, 5, 10, 10]
fill = "blue"
[hole]
circle = [8, 8, 7]
[far]
rect = [30, 0, 5, 5]
opacity = 0.5
[unseen]
rect = [0, 0, 40, 20]
fill = "lime"
visible = false
"##;

fn blame_after(changes: &[(&str, &str)]) -> Blame {
    let folder = Folder::new();
    std::fs::write(folder.scene(), SCENE).unwrap();
    folder.accept();
    std::fs::write(folder.scene(), changes.iter().fold(SCENE.into(), |text: String, (a, b)| text.replace(a, b)))
        .unwrap();
    folder.blame().unwrap()
}

#[test]
fn blame_gives_old_and_new_values() {
    for (change, words) in [
        (("\"red\"", "\"#0f08\""), "group /layer, node /layer/#0: its colour was #ff0000 and is now #00ff0088"),
        (("0.5", "0.25"), "node /far: its opacity was 0.5 and is now 0.25"),
        (
            ("opacity", "filters = [{ type = 'blur', size = 3 }]\nopacity"),
            "group /far: its filter was none and is now { type = \"blur\", size = 3 }",
        ),
        (("mask = \"hole\"", ""), "group /layer: its mask was /hole and is now none"),
        (
            ("[8, 8, 7]", "[8, 8, 4]"),
            "node /hole: its shape was 1 fill of 14×14 at 1,1 and is now 1 fill of 8×8 at 4,4, in the mask of /layer",
        ),
        (("\"white\"", "\"black\""), "the stage: its background was #ffffff and is now #000000"),
    ] {
        assert_eq!(blame_after(&[change]).to_string(), words);
    }
}

#[test]
fn a_new_node_is_blamed_and_not_those_that_it_renumbers() {
    let new_node = "[layer.\"#0\"]\ncircle = [3, 13, 3]\n[layer.\"#1\"]";
    let blame = blame_after(&[("#1", "#2"), ("[layer.\"#0\"]", new_node)]);
    assert_eq!((blame.path.as_str(), blame.cause.as_str(), blame.changes.len()), ("/layer/#0", "it is new", 1));
}

#[test]
fn nodes_that_change_places_are_said_to() {
    let red = "[layer.\"#0\"]\nrect = [0, 0, 10, 10]\nfill = \"red\"\n";
    let blame = blame_after(&[(red, ""), ("#1", "#0"), ("[hole]", &(red.replace("#0", "#1") + "[hole]"))]);
    assert_eq!(blame.to_string(), "group /layer, node /layer/#1: its place among its siblings was 1 and is now 2");
}

#[test]
fn changes_that_cannot_be_the_cause_give_way() {
    let blame = blame_after(&[("lime", "teal"), ("blend = \"layer\"", "cache-as-bitmap = true"), ("0.5", "1")]);
    assert_eq!(blame.to_string(), "node /far: its opacity was 0.5 and is now 1");
    assert!(blame.changes.iter().all(|change| change.path != "/unseen"), "{blame:?}");
}

#[test]
fn a_change_in_the_group_that_differs_comes_before_an_idle_one_over_it() {
    let idle = "[idle]\nblend = \"erase\"\nrect = [0, 0, 40, 20]\n[unseen]";
    let blame = blame_after(&[("[unseen]", idle), ("blue", "teal")]);
    assert_eq!((blame.path.as_str(), blame.changes[1].path.as_str()), ("/layer/#1", "/idle"));
}
