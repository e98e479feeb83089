use acetate_scene::{Limits, Node, NodeId, Scene, TreeError};

const DEPTH: u32 = 5;

fn shallow_scene() -> Scene {
    let mut limits = Limits::default();
    limits.nesting_depth = DEPTH;
    Scene::new(limits)
}

fn assert_links_agree(scene: &Scene, nodes: &[NodeId]) {
    let live: Vec<_> = nodes.iter().copied().filter(|&id| scene.get(id).is_some()).collect();
    assert_eq!(scene.node_count(), live.len());
    for id in live {
        assert!(scene.ancestry(id).nth(DEPTH as usize).is_none(), "too deep, or in a cycle");
        assert!(scene.children(id).iter().all(|&child| scene.parent(child) == Some(id)));
        if let Some(parent) = scene.parent(id) {
            assert_eq!(scene.children(parent).iter().filter(|&&child| child == id).count(), 1);
        }
        assert!(scene.mask(id).is_none_or(|mask| scene.masked(mask) == Some(id)));
        assert!(scene.masked(id).is_none_or(|masked| scene.mask(masked) == Some(id)));
    }
}

#[test]
fn random_edits_keep_it_a_forest_even_when_they_name_removed_nodes() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut scene = shallow_scene();
        let mut nodes = vec![scene.add(Node::default())];
        for _ in 0..200 {
            let [a, b] = [(); 2].map(|()| nodes[random.usize(..nodes.len())]);
            match random.u8(..12) {
                0 => scene.remove(a),
                1 => scene.detach(a),
                2 | 3 => scene.set_mask(a, random.bool().then_some(b)),
                4 | 5 => nodes.push(scene.add(Node::default())),
                _ => {
                    let old_parent = scene.parent(b);
                    let is_moved = scene.insert(a, random.usize(..4), b).is_ok();
                    assert_eq!(scene.parent(b), if is_moved { Some(a) } else { old_parent }, "seed {seed}");
                }
            }
            assert_links_agree(&scene, &nodes);
        }
    }
}

#[test]
fn each_refusal_gives_its_reason() {
    let mut scene = shallow_scene();
    let chain: Vec<_> = (0..=DEPTH).map(|_| scene.add(Node::default())).collect();
    for pair in chain[..5].windows(2) {
        scene.append(pair[0], pair[1]).unwrap();
    }
    assert!(matches!(scene.append(chain[4], chain[5]), Err(TreeError::Limit(_))));
    assert_eq!(scene.append(chain[2], chain[0]), Err(TreeError::Cycle));
    scene.remove(chain[1]);
    assert_eq!(scene.append(chain[0], chain[3]), Err(TreeError::Removed));
}

#[test]
fn an_index_counts_the_other_children_and_a_path_follows_it() {
    let mut scene = Scene::default();
    let [root, a, b, c] = ["", "a", "", "c"].map(|name| scene.add(Node { name: name.into(), ..Node::default() }));
    for child in [a, b, c] {
        scene.append(root, child).unwrap();
    }
    scene.insert(root, 1, a).unwrap();
    assert_eq!(scene.children(root), [b, a, c]);
    scene.append(b, c).unwrap();
    assert_eq!([root, a, c].map(|id| scene.path(id)), ["/", "/a", "/#0/c"]);
}

#[test]
fn a_change_gives_a_new_revision() {
    let mut scene = Scene::default();
    let node = scene.add(Node::default());
    let before = scene.revision();
    assert!(scene[node].visible);
    assert_eq!(scene.revision(), before);
    scene[node].visible = false;
    assert_ne!(scene.revision(), before);
}
