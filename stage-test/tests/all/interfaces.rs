use stage::prelude::*;
use stage::ui::{
    self, Command, Ui, UiEvent, Widget, button, column, label, list, modal, row, scroll, slider,
};
use stage_test::Harness;

const LIST: usize = 1_000_000;

struct Shown {
    ui: Ui<usize>,
    pressed: Vec<usize>,
    is_deaf: bool,
}

impl Game for Shown {
    fn ready(_: &mut Context) -> Result<Self> {
        Err(Error::new("it is started with a widget"))
    }

    fn update(&mut self, ctx: &mut Context) -> Result {
        if self.is_deaf {
            return Ok(());
        }
        for event in self.ui.update(ctx)? {
            if let UiEvent::Pressed(id) = event {
                self.pressed.push(id);
            }
        }
        if self.ui.contains(&ctx.stage, LIST) {
            self.ui.fill(ctx, LIST, item)?;
        }
        Ok(())
    }
}

fn item(id: usize) -> Widget<usize> {
    button(id, format!("Item {id}"))
}

fn show(widget: Widget<usize>) -> Harness<Shown> {
    let start = |ctx: &mut Context| {
        Ok(Shown {
            ui: Ui::new(ctx, widget)?,
            pressed: Vec::new(),
            is_deaf: false,
        })
    };
    Harness::start_with(App::new("").size(400, 300), start).unwrap()
}

fn failure<T>(result: Result<T>) -> String {
    result.err().unwrap().to_string()
}

#[test]
fn a_text_is_scrolled_to_through_nested_scrolls_and_lists() -> Result {
    let shelf = |first| ui::scroll_row(row((first..first + 20).map(item)));
    let mut test = show(scroll(column((0..20).map(|it| shelf(it * 20)))));
    test.click_text("Item 377")?.click_text("Item 3")?;
    assert_eq!(test.game().pressed, [377, 3]);

    let mut test = show(list(LIST, 400, 32.0));
    test.click_text("Item 333")?.click_text("Item 20")?;
    assert_eq!(test.game().pressed, [333, 20]);
    assert!(
        failure(test.click_text("Item 400")).starts_with("no widget shows \"Item 400\"; there are")
    );
    Ok(())
}

#[test]
fn what_a_player_could_not_click_is_an_error() -> Result {
    let mut test = show(column(
        (0..30).map(|id| item(id).enabled(id != 15).visible(id != 16)),
    ));
    assert_eq!(
        failure(test.click_text("Item 15")),
        "\"Item 15\" is disabled"
    );
    assert!(failure(test.click_text("Item 16")).starts_with("no widget shows"));
    assert!(failure(test.click_text("Item 29")).starts_with("the pointer cannot reach"));

    let (game, ctx) = test.runtime_mut().parts_mut();
    game.ui.show(ctx, modal(100, button(101, "Item 13")))?;
    test.step(1)?;
    assert!(failure(test.click_text("Item 12")).starts_with("the pointer cannot reach"));
    assert_eq!(test.click_text("Item 13")?.game().pressed, [101]);

    let mut test = show(item(0));
    test.runtime_mut().parts_mut().0.is_deaf = true;
    assert!(failure(test.click_text("Item 0")).contains("did not get the press"));
    Ok(())
}

#[test]
fn a_pad_finds_its_way_to_a_control_or_says_that_it_cannot() -> Result {
    let mut test = show(scroll(ui::grid(3, (0..60).map(item))));
    test.focus_text("Item 32")?
        .give(Command::Confirm)?
        .give(Command::Previous)?;
    assert!(test.game().pressed == [32] && test.widget("Item 31")?.has_focus());

    let mut test = show(row([slider(1, "", 0.0, 0.0..=1.0, 0.0), item(0)]));
    assert_eq!(
        failure(test.focus_text("Item 0")),
        "a pad cannot bring the focus to \"Item 0\""
    );
    assert!(failure(test.check_ui()).ends_with("a pad cannot reach the button \"Item 0\""));
    Ok(())
}

#[test]
fn a_caption_comes_before_a_title_and_a_tooltip_that_say_the_same() -> Result {
    let mut test = show(column([label("Item 0"), item(0).tooltip("Item 0")]));
    test.click_text("Item 0")?.step(60)?.click_text("Item 0")?;
    assert_eq!(test.game().pressed, [0, 0]);
    Ok(())
}

#[test]
fn the_check_needs_an_interface() {
    let mut test = show(label("Fine"));
    assert!(test.check_ui().is_ok());
    let (game, ctx) = test.runtime_mut().parts_mut();
    game.ui.close(ctx);
    assert_eq!(failure(test.check_ui()), "there is no interface to check");
}

#[test]
fn the_check_names_the_language_in_which_text_overflows_and_puts_the_first_back() -> Result {
    let files = stage::assets::Memory::new();
    files.insert("en.ftl", "save = Save");
    files.insert("de.ftl", "save = Einstellungen speichern");
    let start = |ctx: &mut Context| {
        ctx.language_load("en", "en.ftl")?;
        ctx.language_load("de", "de.ftl")?;
        let ui = Ui::new(ctx, button(0, ui::Message::new("save")).width(100.0))?;
        Ok(Shown {
            ui,
            pressed: Vec::new(),
            is_deaf: false,
        })
    };
    let mut test = Harness::start_with(App::new("").assets(files), start)?;
    let said = failure(test.check_ui());
    let problems: Vec<_> = said.lines().skip(1).collect();
    let expected = "  in de, \"Einstellungen speichern\" sticks out of its button";
    assert!(
        problems.len() == 1 && problems[0].starts_with(expected),
        "{said}"
    );
    assert_eq!(test.click_text("Save")?.game().pressed, [0]);
    Ok(())
}
