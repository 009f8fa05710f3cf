//! Random calls of every kind, for the tests of snapshots. What they do depends only on a seed and the tree.

use stage_core::glam::{Vec2, vec2};
use stage_core::{
    Blend, Color, Content, DepthCue, Follow, Group, LayerMotion, Layers, Material, Mesh, NodeId,
    Place, PointerButton, PointerId, PointerSample, Rect, Rng, Sequence, Sequences, Shake, Stage,
    StageError, Sway, Texture, Tween, View,
};

use crate::support::{material, square, texture};

pub(crate) const FIELD: Rect = Rect::new(0.0, 0.0, 80.0, 60.0);
pub(crate) const NAMES: [&str; 4] = ["", "a", "b", "c"];

#[derive(Clone, Debug)]
pub(crate) struct Score(pub(crate) Vec<u64>);

/// What trees that are compared have in common.
pub(crate) struct Art {
    textures: [Texture; 2],
    sequences: Sequences,
    material: Material,
}

impl Art {
    pub(crate) fn new() -> Self {
        let textures = [texture(10, 10), texture(6, 12)];
        let run = Sequence::new(textures, 25.0).marker(1, "step");
        Self {
            textures,
            sequences: Sequences::new([("run", run.clone()), ("fall", run.once())]).unwrap(),
            material: material(),
        }
    }
}

/// Plays one tick, and returns the nodes that it leaves.
pub(crate) fn tick(stage: &mut Stage, art: &Art, seed: u64) -> Vec<NodeId> {
    let (rng, mouse, button) = (
        &mut Rng::new(seed),
        PointerId::Mouse,
        PointerButton::Primary,
    );
    let samples = [
        PointerSample::Move(mouse, rng.point_in(FIELD)),
        PointerSample::Down(mouse, button),
        PointerSample::Up(mouse, button),
    ];
    stage.set_screen_size(FIELD.size());
    stage.begin_tick();
    stage.update_pointers(rng.choose(&samples).copied());
    // Ticks with few edits leave most of each cache as it was, and so are the harder test.
    for _ in 0..*rng.choose(&[0, 1, 1, 2, 12]).unwrap() {
        edit(stage, art, rng);
    }
    if rng.chance(0.9) {
        stage.advance(rng.below(3) as f32 / 60.0);
    }
    if rng.chance(0.3) {
        edit(stage, art, rng);
    }
    stage.nodes().collect()
}

pub(crate) fn edit(stage: &mut Stage, art: &Art, rng: &mut Rng) {
    let live: Vec<_> = stage.nodes().collect();
    let (Some(&node), 12..) = (rng.choose(&live), live.len()) else {
        return add_crowd(stage, &live, rng);
    };
    let other = *rng.choose(&live).unwrap();
    // Some calls are refused, such as one that would make a circle. Both trees refuse alike.
    _ = match rng.below(12) {
        0..3 => edit_shape(stage, (node, other), &live, rng),
        3..7 => edit_fields(stage, node, art, rng),
        7 => edit_effects(stage, (node, other), art, rng),
        8 => edit_views(stage, node, art, rng),
        9 => edit_data(stage, node, rng),
        _ => edit_clocks(stage, node, art, rng),
    };
}

fn add_crowd(stage: &mut Stage, live: &[NodeId], rng: &mut Rng) {
    let mut parent = rng.choose(live).copied();
    for _ in 0..90 {
        let point = rng.point_in(FIELD) * if parent.is_some() { 0.3 } else { 1.0 };
        let node = stage.node_add(parent, square(point.x, point.y)).unwrap();
        if rng.chance(0.2) {
            parent = rng.chance(0.5).then_some(node);
        }
    }
}

type Edited = Result<(), StageError>;

fn edit_shape(
    stage: &mut Stage,
    (node, other): (NodeId, NodeId),
    live: &[NodeId],
    rng: &mut Rng,
) -> Edited {
    let (point, other) = (rng.point_in(FIELD), rng.chance(0.6).then_some(other));
    let place = square(point.x, point.y).named(*rng.choose(&NAMES).unwrap());
    match rng.below(20) {
        0..5 => stage.node_add(other, place).map(drop),
        5..8 => stage.node_remove(node),
        8..12 => stage.node_reparent(node, other),
        12..18 => stage.node_reorder(node, rng.below(100) / (1 + rng.below(30))),
        // So many come and go that the rows are compacted.
        18 => {
            let passing = [(); 200].map(|()| stage.root_add(Place::default()));
            passing
                .into_iter()
                .try_for_each(|node| stage.node_remove(node))
        }
        _ if live.len() < 150 => {
            add_crowd(stage, live, rng);
            Ok(())
        }
        _ => stage.set_positions(
            live.iter()
                .step_by(7)
                .map(|&node| (node, rng.point_in(FIELD))),
        ),
    }
}

fn edit_fields(stage: &mut Stage, node: NodeId, art: &Art, rng: &mut Rng) -> Edited {
    let (mut node, point, on) = (stage.node_mut(node)?, rng.point_in(FIELD), rng.chance(0.7));
    match rng.below(23) {
        0 => node.set_pos(point),
        1 => node.teleport(point),
        2 => node.set_rotation(rng.unit()),
        3 => node.set_scale(Vec2::splat(0.5 + rng.unit())),
        4 => node.set_origin(point / 9.0),
        5 => node.set_size(point * rng.below(2) as f32),
        6 => node.set_color(Color::rgb(rng.unit(), 0.5, 1.0)),
        7 => node.set_alpha(rng.unit()),
        8 => node.set_blend(if on { Blend::Add } else { Blend::Normal }),
        9 => node.set_layer(rng.below(3) as i32),
        10 => node.set_depth(rng.below(3) as f32),
        11 => node.set_flip_x(on),
        12 => node.set_flip_y(on),
        13 => node.set_visible(!node.visible()),
        14 => node.set_y_sort(on),
        15 => node.set_clips(on),
        16 => node.set_pickable(!on),
        17 => node.set_enabled(!on),
        18 => node.set_name(*rng.choose(&NAMES).unwrap()),
        19 => node.set_sprite(*rng.choose(&art.textures).unwrap()),
        20 => node.set_content(if on { Content::Solid } else { Content::Nothing }),
        21 => node.snap(),
        _ => {
            let (rect, count) = (Rect::from_size(point), if on { 1 } else { 300 });
            node.edit_mesh(|mesh: &mut Mesh| {
                (0..count).for_each(|_| mesh.push_rect(rect, Color::RED))
            });
            &mut node
        }
    };
    Ok(())
}

fn edit_effects(
    stage: &mut Stage,
    (id, other): (NodeId, NodeId),
    art: &Art,
    rng: &mut Rng,
) -> Edited {
    let (mut node, on) = (stage.node_mut(id)?, rng.chance(0.7));
    match rng.below(9) {
        0 => _ = node.set_material(on.then_some(&art.material)),
        1 => {
            _ = node
                .set_material(&art.material)
                .set_material_value("amount", rng.unit())?
        }
        2 => _ = node.set_overlay(Color::RED.with_alpha(rng.range(-0.5..1.0))),
        3 => _ = node.set_sway(on.then(Sway::default)),
        4 => _ = node.set_depth_cue(on.then(|| DepthCue::new(0.0, 3.0))),
        5 => _ = node.set_group(on.then(Group::default)),
        6 => stage.set_mask(id, on.then_some(other))?,
        7 => _ = stage.post_add(id, art.material.clone())?,
        _ => stage.set_shared_value(&art.material, "amount", rng.unit())?,
    }
    Ok(())
}

fn edit_views(stage: &mut Stage, node: NodeId, art: &Art, rng: &mut Rng) -> Edited {
    let last_post = stage.posts_on(None).last().map(|(id, ..)| id);
    match rng.below(9) {
        0 => _ = stage.camera_mut().set_zoom(rng.range(0.5..1.5)),
        1 => {
            _ = stage.camera_mut().set_follow(Follow {
                smoothing: 0.1,
                ..Follow::new(node)
            })
        }
        2 => _ = stage.camera_mut().shake(Shake::default()),
        3 => {
            _ = stage.view_add(View {
                layers: Layers::Only(vec![1]),
                ..View::default()
            })
        }
        4 => stage.view_remove(stage.views().last().unwrap())?,
        5 => stage.set_layer_motion(2, LayerMotion::Parallax(Vec2::splat(rng.unit()))),
        6 => stage.set_pixel_snap(rng.chance(0.3)),
        7 => _ = stage.post_add(..2, art.material.clone())?,
        _ => last_post.map_or(Ok(()), |post| stage.post_remove(post))?,
    }
    Ok(())
}

fn edit_data(stage: &mut Stage, node: NodeId, rng: &mut Rng) -> Edited {
    let holders: Vec<_> = stage.data_iter::<Score>().map(|(node, _)| node).collect();
    let (holder, number) = (*rng.choose(&holders).unwrap_or(&node), rng.next_u64());
    match rng.below(6) {
        0 => _ = stage.data_remove::<Score>(holder),
        1 => {
            _ = stage
                .data_mut::<Score>(holder)
                .map(|score| score.0.push(number))
        }
        2 => stage.data_update(|_, score: &mut Score| score.0[0] ^= number),
        _ => _ = stage.data_insert(node, Score(vec![number]))?,
    }
    Ok(())
}

fn edit_clocks(stage: &mut Stage, node: NodeId, art: &Art, rng: &mut Rng) -> Edited {
    let busy: Vec<_> = stage
        .nodes()
        .filter(|&node| stage.is_tweening(node))
        .collect();
    let node = rng
        .choose(&busy)
        .copied()
        .filter(|_| rng.chance(0.4))
        .unwrap_or(node);
    let (point, seconds) = (rng.point_in(FIELD), rng.below(8) as f32 / 60.0);
    let (walk, fade) = (
        Tween::pos(point, seconds),
        Tween::alpha(rng.unit(), seconds),
    );
    let tween = match rng.below(13) {
        0 => return stage.play(node, &art.sequences, "run").map(drop),
        1 => {
            return stage
                .play_from_start(node, &art.sequences, "fall")
                .map(drop);
        }
        2 => {
            stage.stop_playing(node);
            stage.tween_cancel_all(node);
            return Ok(());
        }
        3 => walk.forever(),
        4 => walk.yoyo().forever(),
        5 => fade.then(walk).then(Tween::wait(0.1)).repeat(3),
        6 => Tween::move_by(vec2(0.0, -4.0), seconds).yoyo().additive(),
        7 => Tween::turn_by(2.0, seconds).delay(0.05).forever(),
        8 => Tween::wait(seconds).then_remove(),
        9 => Tween::value("amount", rng.unit(), seconds).delay(0.05),
        10 => (0..5)
            .fold(walk, |chain, _| chain.then(fade.clone()))
            .then(Tween::wait(0.3)),
        11 => walk.then(Tween::wait(0.5)),
        _ => fade,
    };
    stage.tween(node, tween).map(drop)
}
