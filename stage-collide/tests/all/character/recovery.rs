use super::rig::{HALF_WIDTH, Rig, each_rig};

fn tiles(rig: &mut Rig, rows: usize) {
    for (x, y) in (-6..6).flat_map(|x| (0..rows).map(move |y| (x, y))) {
        rig.block(x as f32 * 16.0, y as f32 * 16.0, 16.0, 16.0);
    }
}

#[test]
fn placed_in_the_ground_it_comes_straight_up_whatever_the_seams() {
    for (x, depth) in [(0.0, 0.5), (8.0, 3.0), (5.0, 13.0), (-5.5, 45.0)] {
        each_rig(|mut rig| {
            tiles(&mut rig, 7);
            rig.place(x, depth).go(0.0, 0.0);
            assert!(rig.is_on_floor() && !rig.hero.is_crushed());
            assert!(rig.velocity().length() < 0.01);
            rig.assert_at(x, 0.0);
        });
    }
}

#[test]
fn placed_in_a_corner_it_leaves_both_solids() {
    each_rig(|mut rig| {
        rig.ground();
        rig.block(0.0, -200.0, 100.0, 200.0);
        rig.place(-3.0, 2.0)
            .go(0.0, 0.0)
            .assert_at(-HALF_WIDTH, 0.0);
        rig.place(15.0, 8.0).go(0.0, 0.0);
        assert!(rig.depth() < rig.slack && !rig.hero.is_crushed());
    });
}

#[test]
fn buried_too_deep_it_stays_and_says_so() {
    each_rig(|mut rig| {
        let rock = rig.block(-900.0, -900.0, 1_800.0, 1_800.0);
        assert_eq!(rig.go(0.0, 0.0).hero.crushed_by().unwrap().collider, rock);
        rig.assert_at(0.0, 0.0);
    });
}

#[test]
fn a_door_that_appears_on_it_moves_it_aside_but_not_through_a_wall() {
    each_rig(|mut rig| {
        rig.line(&[(-90.0, 0.0), (HALF_WIDTH, 0.0), (HALF_WIDTH, -90.0)]);
        rig.stand(0.0, 0.0).block(-8.0, -60.0, 10.0, 60.0);
        rig.run(0.0, 1).assert_at(-8.0 - HALF_WIDTH, 0.0);
        assert!(!rig.hero.is_crushed());
    });
}

#[test]
fn in_a_gap_that_is_too_narrow_it_keeps_still() {
    each_rig(|mut rig| {
        rig.top_down().go(0.0, 0.0);
        for x in [-105.0, 5.0] {
            rig.block(x, -200.0, 100.0, 400.0);
        }
        rig.assert_rests(|rig| rig.go(0.0, 0.0));
        assert!(rig.hero.is_crushed());
    });
}
