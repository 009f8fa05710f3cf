//! Saving while the game runs.

use stage_assets::Gate;

use super::*;

/// `hero` on a wider canvas, with a frame more, and with no two frames alike.
fn grown() -> Sprite {
    let mut sprite = Sprite::new(5, 1);
    sprite
        .layer(Layer::new("body"))
        .tags(&[("run", 1, 4, 0, 0)]);
    for width in 1..=5 {
        sprite
            .cel(Cel::on(0), width, &WHITE.repeat(width.into()))
            .next_frame(100);
    }
    sprite
}

#[test]
fn sprites_and_tags_follow_a_save_that_changes_every_size() {
    let mut game = Game::new();
    let sheet = game.sheet(&hero());
    let stills = [0, 1, 2].map(|frame| game.stage.root_add(Place::sprite(&sheet.frames()[frame])));
    let [runner, idler] = ["run", "idle"].map(|tag| game.player(&sheet, tag));
    let image = Place::sprite(game.load::<Region>(PATH));
    let image = game.stage.root_add(image);
    game.stage.advance(0.15);
    game.save(PATH, grown().to_bytes());

    let shown = |game: &Game, node| game.picture(game.shown(node));
    assert_eq!(
        stills.map(|node| shown(&game, node)),
        ["W....", "WW...", "WWW.."]
    );
    assert_eq!(
        [image, runner].map(|node| shown(&game, node)),
        ["W....", "WWWW."]
    );
    assert_eq!(game.stage.node(runner).unwrap().size(), vec2(5.0, 1.0));
    assert!(game.stage.playback(idler).is_none(), "its tag is gone");
    game.stage.advance(0.1);
    assert_eq!(shown(&game, runner), "WWWWW");

    game.save(PATH, hero().to_bytes());
    assert_eq!(
        [stills[2], runner].map(|node| shown(&game, node)),
        ["R...", "..GB"]
    );
    assert_eq!(game.resources.texture_count(), 2);
}

#[test]
fn copies_that_the_game_holds_follow_every_save() {
    let mut game = Game::new();
    let sheet = game.sheet(&hero());
    let sequences = sheet.sequences().clone();
    let node = game.player(&sheet, "run");
    game.save(PATH, hero().next_frame(100).to_bytes());
    game.save(
        PATH,
        grown().slice("hit", 0, &[&[0, 3, 0, 1, 1]]).to_bytes(),
    );

    game.stage.play(node, &sequences, "run").unwrap();
    assert_eq!(game.picture(game.shown(node)), "WW...");
    assert_eq!(game.picture(&sheet.frames()[4]), "WWWWW");
    let hit = sheet.world_slice(&game.stage, node, "hit").unwrap();
    assert_eq!(hit.bounds.min.x, 3.0);
}

#[test]
fn a_save_that_fails_at_any_point_keeps_the_old_pixels() {
    let mut game = Game::new();
    let sheet = game.sheet(&hero());
    let before = game.pictures(&sheet);
    let whole = grown().to_bytes();
    let cut = (0..whole.len()).map(|length| whole[..length].to_vec());
    // Aseprite fills in the header of a frame after its chunks.
    let mut unfinished = whole.clone();
    unfinished[128..144].fill(0);
    let endless = grown().tags(&[("a", 0, 5, 2, u16::MAX); 9]).to_bytes();
    for bytes in cut.chain([unfinished, endless]) {
        game.save(PATH, bytes);
        assert_eq!(game.assets.take_reload_errors().len(), 1);
        assert_eq!(game.pictures(&sheet), before);
    }
    game.save(PATH, whole);
    assert_eq!(game.picture(&sheet.frames()[0]), "W....");
}

#[test]
fn a_repaint_asks_for_no_rebuild_and_other_changes_do() {
    let mut game = Game::new();
    let sheet = game.sheet(&hero());
    let gate = Gate::new().with(&game.assets.load::<AsepriteSheet>(PATH));
    let mut sprite = hero();
    sprite.frames[3].1.clear();
    sprite.cel(Cel::on(0).at(2, 0), 2, &[WHITE, RED].concat());
    game.save(PATH, sprite.to_bytes());
    assert_eq!(game.picture(&sheet.frames()[3]), "..WR");
    assert_eq!(gate.build_revision(&game.assets), 0);

    game.save(PATH, sprite.text("spawn a crate").to_bytes());
    assert_eq!(gate.build_revision(&game.assets), 1);
    sprite.frames[1].0 = 30;
    game.save(PATH, sprite.to_bytes());
    assert_eq!(gate.build_revision(&game.assets), 2);
}

#[test]
fn a_sprite_that_is_made_before_the_refresh_keeps_its_frame() {
    // Equal frames share their pixels, so frame 2 moves to where frame 1 was.
    let of = |colors: [[u8; 4]; 3]| {
        let mut sprite = Sprite::new(1, 1);
        sprite.layer(Layer::new("body"));
        for color in &colors {
            sprite.cel(Cel::on(0), 1, color).next_frame(100);
        }
        sprite
    };
    let mut game = Game::new();
    let sheet = game.sheet(&of([RED, WHITE, RED]));
    game.files.insert(PATH, of([RED, RED, WHITE]).to_bytes());
    game.assets.reload_changed();
    game.assets.wait_all(&mut game.resources);
    let nodes = [1, 2].map(|frame| game.stage.root_add(Place::sprite(&sheet.frames()[frame])));
    game.assets.refresh(&mut game.stage);
    assert_eq!(nodes.map(|node| game.picture(game.shown(node))), ["R", "W"]);
}
