use acetate::*;

use crate::draw;

const RED: Color = Color::rgb(255, 0, 0);
const BLUE: Color = Color::rgb(0, 0, 255);

fn bar(left: f64, right: f64, color: Color) -> Artwork {
    Artwork::new().fill(&Path::rect(Rect::new(left, 0.0, right, 1.0)), color)
}

#[test]
fn nodes_move_reorder_mask_and_go() -> Result<()> {
    let (red, blue, none) = (RED.premultiplied(), BLUE.premultiplied(), [0; 4]);
    let mut scene = Scene::new(3, 1)?;
    let root = scene.root();
    let (lower, upper) = (scene.add(root, bar(0.0, 2.0, RED))?, scene.add(root, bar(1.0, 3.0, BLUE))?);
    assert_eq!((draw(&scene, 3, 1), scene.hit_test(Point::new(1.5, 0.5))), (vec![red, blue, blue], Some(upper)));
    scene.move_to(upper, root, 0)?;
    assert_eq!((draw(&scene, 3, 1), scene.hit_test(Point::new(1.5, 0.5))), (vec![red, red, blue], Some(lower)));
    scene.set_mask(lower, Some(upper))?;
    assert_eq!((draw(&scene, 3, 1), scene.hit_test(Point::new(0.5, 0.5))), (vec![none, red, none], None));
    scene.remove(upper)?;
    scene.node(lower)?.set_transform(Matrix::translate(1.0, 0.0)).set_name("bar");
    assert_eq!(draw(&scene, 3, 1), [none, red, red]);
    assert_eq!(scene.bounds(scene.find("/bar")?), Some(Rect::new(1.0, 0.0, 3.0, 1.0)));
    Ok(())
}

#[test]
fn mistakes_are_errors() -> Result<()> {
    let mut scene = Scene::new(1, 1)?;
    let outer = scene.add_group(scene.root())?;
    let inner = scene.add_group(outer)?;
    assert_eq!(scene.move_to(outer, inner, 0).unwrap_err().kind(), ErrorKind::Argument);
    assert_eq!(scene.set_mask(inner, Some(outer)).unwrap_err().kind(), ErrorKind::Argument);
    assert_eq!(scene.remove(scene.root()).unwrap_err().kind(), ErrorKind::Argument);
    scene.remove(outer)?;
    assert_eq!(scene.node(inner).unwrap_err().kind(), ErrorKind::NotFound);
    assert_eq!(scene.add_group(inner).unwrap_err().kind(), ErrorKind::NotFound);
    let too_deep = (0..300).try_fold(scene.root(), |parent, _| scene.add_group(parent));
    assert_eq!(too_deep.unwrap_err().kind(), ErrorKind::Limit);
    assert!(Canvas::new(&mut [0; 7], 2, 1).is_err() && Scene::new(400_000, 1).is_err());
    Ok(())
}

#[test]
fn an_update_shows_a_changed_image() -> Result<()> {
    let image = Image::new(1, 1, vec![[9, 9, 9, 255]])?;
    let mut scene = Scene::new(1, 1)?;
    scene.add(scene.root(), Artwork::new().image(&image))?;
    let (mut renderer, mut pixel) = (Renderer::new(1), [0; 4]);
    renderer.render(&scene, &mut Canvas::new(&mut pixel, 1, 1)?)?;
    image.update(|pixels| pixels[0] = [200, 0, 0, 100]);
    assert_eq!(renderer.update(&scene, &mut Canvas::new(&mut pixel, 1, 1)?)?, [PixelRect::new(0, 0, 1, 1)]);
    assert_eq!(pixel, [100, 0, 0, 100]);
    Ok(())
}

#[test]
fn text_wraps_and_aligns_within_its_width() -> Result<()> {
    let mut scene = Scene::new(1, 1)?;
    let mut bounds = |text: Text| scene.add(scene.root(), scene.text(&text)).map(|id| scene.bounds(id).unwrap());
    let line = bounds(Text::new("HH HH", 20.0))?;
    let wrapped = bounds(Text::new("HH HH", 20.0).width(50.0).align(TextAlign::Right))?;
    // Liberation Sans has an H 14.4 wide and 13.8 high at this size, on lines 22 apart.
    assert!((1.0..3.0).contains(&line.left) && (58.0..63.0).contains(&line.right) && line.height() < 15.0, "{line:?}");
    assert!((47.0..50.0).contains(&wrapped.right) && (35.0..38.0).contains(&wrapped.height()), "{wrapped:?}");
    Ok(())
}
