use acetate_playback::{Cancel, Document, Options};
use acetate_regress::{Goal, Reduction, reduce};

use crate::*;

fn cut_down(snapshot: &Snapshot, goal: &Goal) -> Reduction {
    reduce(snapshot, goal, "image-", &mut Renderer::new(1), &Cancel::default()).unwrap()
}

/// Some are zoomed, as a movie in a larger viewport is.
fn sheets() -> impl Iterator<Item = (u64, Sheet)> {
    let sheet = |seed| {
        let mut sheet = Sheet::seeded(seed);
        if seed % 3 == 0 {
            sheet.view.matrix = Matrix::new(1.3, 0.0, 0.0, 1.3, 2.5, 0.0);
            sheet.view.zoom = 1.3;
        }
        (seed, sheet)
    };
    (0..SEEDS).map(sheet).filter(|(_, sheet)| sheet.can_be_saved_and_drawn())
}

#[test]
fn a_written_scene_draws_the_very_same_picture() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.toml");
    for (seed, sheet) in sheets() {
        sheet.save(&path);
        let playback = Document::open(&path, &Options::default()).unwrap().start().unwrap();
        let copy = Snapshot::of(&playback, Equations::Flash).unwrap();
        assert!(draw(&copy).pixels() == draw(&sheet.snapshot()).pixels(), "seed {seed}");
    }
}

#[test]
fn a_reduced_scene_keeps_its_pixel_and_little_else() {
    let mut before = 0;
    let mut after = 0;
    for (seed, sheet) in sheets() {
        let snapshot = sheet.snapshot();
        let picture = draw(&snapshot);
        let last = picture.pixels().last().unwrap();
        let painted = (0..picture.pixels().len()).filter(|&index| picture.pixels()[index] != *last);
        let index = fastrand::Rng::with_seed(seed).choice(Vec::from_iter(painted)).unwrap_or(0);
        let width = picture.width() as usize;
        let reduction = cut_down(&snapshot, &Goal::Pixel((index % width) as i32, (index / width) as i32));
        let reduced = draw(&snapshot_of(&reduction.text, &reduction.images));
        assert_eq!(reduced.pixels()[index], picture.pixels()[index], "seed {seed}");
        before += reduction.nodes_before;
        after += reduction.nodes_after;
    }
    assert!(after > 0 && 4 * after < before, "{after} of {before}");
}

#[test]
fn a_reduced_scene_keeps_its_groups_three_pictures() {
    let mut renderer = Renderer::new(1);
    let mut kept = 0;
    for (seed, sheet) in sheets() {
        let snapshot = sheet.snapshot();
        let groups = snapshot.groups(&mut renderer, |_| false).unwrap();
        let Some(group) = fastrand::Rng::with_seed(seed).choice(&groups) else { continue };
        let path = snapshot.path(group.node);
        let mut digests = |snapshot: &Snapshot| {
            let groups = snapshot.groups(&mut renderer, |_| false).unwrap();
            let group = groups.iter().rfind(|group| snapshot.path(group.node) == path).unwrap();
            [group.source.digest, group.backdrop.digest, group.result.digest]
        };
        let reduction = cut_down(&snapshot, &Goal::Group(path.clone()));
        assert_eq!(digests(&snapshot_of(&reduction.text, &reduction.images)), digests(&snapshot), "seed {seed}");
        kept += 1;
    }
    assert!(kept > 30, "{kept}");
}

#[test]
fn any_names_make_a_file_that_can_be_read() {
    let mut sheet = Sheet::new();
    let square = |name: &str, left: f64| {
        let path = Path::rect(Rect::from_xywh(left, 0.0, 8.0, 8.0));
        let shape = Shape::new(vec![Draw::fill(path, FillRule::NonZero, Paint::Solid(Color::rgba(200, 0, 0, 90)))]);
        Node { name: name.into(), ..Node::with_shape(shape) }
    };
    let names = ["size", "twin", "twin", "Twin", "a.b/c", " \"q'\n\u{1b} ", "", "#6"];
    let nodes = names.map(|name| sheet.add_to(sheet.view.root, square(name, 0.0)));
    sheet.add_to(nodes[1], square("fill", 1.0));
    let mask = sheet.add_to(nodes[4], square("mask", 3.0));
    sheet.scene.set_mask(nodes[4], Some(mask));

    let reduction = cut_down(&sheet.snapshot(), &Goal::Pixel(1, 1));
    assert_eq!(draw(&snapshot_of(&reduction.text, &[])).pixels()[151], draw(&sheet.snapshot()).pixels()[151]);
    let folder = tempfile::tempdir().unwrap();
    sheet.save(&folder.path().join("scene.toml"));
    let whole = snapshot_of(&std::fs::read_to_string(folder.path().join("scene.toml")).unwrap(), &[]);
    assert!(draw(&whole).pixels() == draw(&sheet.snapshot()).pixels());
}
