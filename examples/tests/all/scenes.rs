use crate::support::{difference, example, folder, outcome, screenshot};

fn after(ticks: u32, keys: &str) -> stage::tree::Image {
    screenshot(
        &format!("scenes-{ticks}"),
        "scenes",
        &format!("--headless --ticks {ticks} --keys Enter:1-2,{keys}"),
    )
}

#[test]
fn the_pause_freezes_the_garden_and_a_restart_puts_it_back() {
    let paused = "Right:30-80,Escape:100-101";
    assert!(after(110, paused) == after(190, paused));
    assert!(difference(&after(90, paused), &after(99, "X:0-1")) > 0.1);
    // Both are 30 ticks into a fresh garden.
    let restarted = after(154, &format!("{paused},Down:105-106,Enter:111-112"));
    assert!(restarted == after(48, "X:0-1"));
}

#[test]
fn assets_are_found_from_any_working_directory() {
    let run = outcome(
        example("scenes", "--headless --ticks 40 --keys Enter:1-2")
            .current_dir(folder("elsewhere"))
            .env_remove("CARGO_MANIFEST_DIR"),
    );
    assert_eq!(run, (0, String::new()));
}
