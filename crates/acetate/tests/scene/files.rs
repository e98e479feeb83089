use acetate::{Limits, Movie, Player, Scene};
use acetate_author::swf::BlendMode;
use acetate_author::{Outline, Place, Swf, glow, linear, rgb, rgba, solid, translucent};

use crate::draw;

fn parse(bytes: impl AsRef<[u8]>) -> acetate::Result<Scene> {
    Scene::parse(bytes.as_ref(), Limits::default(), |name| match name {
        "façade é.png" => Ok(crate::png(2, png::ColorType::Grayscale, png::BitDepth::Eight, &[50, 150])),
        _ => Err(std::io::ErrorKind::NotFound.into()),
    })
}

const GROUPS: &str = r##"version = 1
size = [80, 60]
background = "#336699"
[outer]
blend = "layer"
opacity = 0.75
at = [3.25, 2]
[outer.ground]
rect = [5, 5, 51.2, 40]
fill = { linear = [5, 0, 56.2, 0], stops = ["orange", "#00ff0080"] }
[outer.inner]
blend = "hardlight"
mask = "window"
[outer.inner.leaf]
path = "M 10 10 Q 70 0 60.05 50 L 12.5 44 z"
fill = "#cc2266cc"
filters = [{ type = "glow", color = "white", size = 6, strength = 2, passes = 2 }]
[outer.window]
path = "M 0 0 L 70 9 L 30 55 z"
"##;

#[test]
fn a_scene_file_and_the_equivalent_swf_give_the_same_bytes() {
    let mut swf = Swf::new(8, 80.0, 60.0);
    let stops = [(0.0, rgb(0xffa500)), (1.0, rgba(0x00ff00, 128.0 / 255.0))];
    let ground = swf.shape(&Outline::rect(5.0, 5.0, 51.2, 40.0), linear((5.0, 0.0), (56.2, 0.0), &stops));
    let outline = Outline::new().move_to(10.0, 10.0).curve_to(70.0, 0.0, 60.05, 50.0).line_to(12.5, 44.0).close();
    let leaf = swf.shape(&outline, translucent(0xcc2266, 0.8));
    let window = swf.shape(&Outline::polygon(&[(0.0, 0.0), (70.0, 9.0), (30.0, 55.0)]), solid(0));
    let inner =
        swf.sprite(|clip| _ = clip.put(Place::new(1, leaf).filter(glow(rgb(0xffffff), 6.0, 2.0, 2))).show_frame());
    let outer = swf.sprite(|clip| {
        clip.put(Place::new(1, ground)).put(Place::new(2, window).clip_depth(3));
        clip.put(Place::new(3, inner).blend(BlendMode::HardLight)).show_frame();
    });
    swf.background(0x336699).put(Place::new(1, outer).blend(BlendMode::Layer).alpha(0.75).at(3.25, 2.0)).show_frame();
    let mut player = Player::new(&Movie::from_bytes(swf.finish()).unwrap()).unwrap();
    player.tick().unwrap();
    for (width, height) in [(80, 60), (240, 180)] {
        assert!(draw(&parse(GROUPS).unwrap(), width, height) == draw(&player, width, height), "{width}");
    }
}

#[test]
fn an_accent_draws_the_same_as_one_character_or_two() {
    let [whole, parts, bare] =
        ["É", "E\u{301}", "E"].map(|it| parse(format!("version = 1\nsize = [20, 30]\n[a]\ntext = '{it}'")).unwrap());
    assert!(draw(&whole, 20, 30) == draw(&parts, 20, 30) && draw(&whole, 20, 30) != draw(&bare, 20, 30));
}

#[test]
fn a_file_as_people_save_it_draws_the_same() {
    let want = draw(&parse(GROUPS).unwrap(), 80, 60);
    let shouted = GROUPS.replace("blend", "Blend").replace("hardlight", " Hard Light").replace("orange", "ORANGE ");
    let utf16: Vec<u8> = format!("\u{feff}{GROUPS}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        GROUPS.replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}{GROUPS}").into_bytes(),
        GROUPS.replace('\n', "  \n\n\t").into_bytes(),
        shouted
            .replace("version", "VERSION")
            .replace("color", "Colour")
            .replace("\"window\"", "\"Window\"")
            .into_bytes(),
        GROUPS.replace("[outer", "[\"côté\"").into_bytes(),
        utf16,
    ];
    for (index, variant) in variants.iter().enumerate() {
        assert!(draw(&parse(variant).unwrap(), 80, 60) == want, "variant {index}");
    }
}

#[test]
fn nodes_are_drawn_in_the_order_of_the_file_and_read_images() {
    let scene = parse("version=1\nsize=[3,1]\n[z]\nrect=[0,0,3,1]\nfill='red'\n[a]\nimage='façade é.png'").unwrap();
    assert_eq!(draw(&scene, 3, 1), [[50, 50, 50, 255], [150, 150, 150, 255], [255, 0, 0, 255]]);
}

#[test]
fn an_error_gives_the_line_and_the_cause() {
    let cases = [
        (
            "blend = \"hardlight\"",
            "blend = \"hardlite\"",
            "line 12: blend: unknown mode \"hardlite\"; did you mean \"hardlight\"?",
        ),
        ("\"hardlight\"", "\"iluminate\"", "did you mean \"layered-illuminate\"?"),
        ("opacity", "opacty", "line 6: unknown key \"opacty\"; did you mean \"opacity\"?"),
        ("0.75", "75", "line 6: opacity: 75 is not from 0 to 1"),
        ("[3.25, 2]", "[3.25]", "line 7: at: expected 2 numbers, found 1"),
        ("\"orange\"", "\"ornge\"", "line 10: stops: \"ornge\" is not a colour"),
        ("Q 70 0", "Q 70 x", "line 15: path: bad path data"),
        ("mask = \"window\"", "mask = \"door\"", "line 13: mask: there is no node \"door\""),
        ("mask = \"window\"", "image = \"gone.png\"", "line 13: image: cannot read \"gone.png\""),
        ("mask = \"window\"", "fill = \"red\"", "line 13: fill: needs a rect"),
        ("mask = \"window\"", "BLEND = \"add\"", "line 13: BLEND: given twice"),
        ("version = 1", "version = 2", "line 1: this release of Acetate reads scene files with \"version = 1\""),
        ("55 z\"\n", "5", "line 19: "),
    ];
    for (good, bad, want) in cases {
        let message = parse(GROUPS.replace(good, bad)).unwrap_err().to_string();
        assert!(message.contains(want), "{message}");
    }
    assert!(parse(b"version = 1\n# caf\xe9").unwrap_err().to_string().starts_with("line 2: this is not UTF-8"));
}
