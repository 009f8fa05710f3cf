use crate::support::{difference, example, outcome, screenshot};

#[test]
#[ignore = "needs a display"]
fn games_end_on_the_picture_that_they_give_with_no_window() {
    let system = std::env::var("WAYLAND_DISPLAY").unwrap_or_default();
    for (name, line) in [
        // In a window, only a replay brings it to the same state in every run.
        ("salvage", "--replay salvage.replay --ticks 260"),
        ("lights", "--ticks 10 --keys Right:0-9"),
        ("text", "--ticks 5"),
    ] {
        let folder = format!("wgpu-{name}-{system}");
        let [wgpu, headless] = ["--renderer wgpu", "--headless"]
            .map(|flags| screenshot(&folder, name, &format!("{line} {flags}")));
        let differing = difference(&wgpu, &headless);
        assert!(differing < 0.002, "{name}: {differing}");
    }
}

#[test]
#[ignore = "needs a display"]
fn with_no_adapter_the_error_says_so_and_points_to_headless() {
    let mut command = example("hello", "--renderer wgpu --ticks 1");
    let (code, message) = outcome(command.env("VK_ICD_FILENAMES", "/nowhere.json"));
    assert!(
        code == 1 && message.contains("no graphics adapter") && message.contains("--headless"),
        "{message}"
    );
}

mod x11 {
    use crate::desktop::Open;
    use crate::support::{difference, example, folder, outcome};

    #[test]
    #[ignore = "needs a display"]
    fn salvage_answers_a_real_key_and_its_recording_replays() {
        let recording = folder("wgpu-played").join("run.replay");
        let mut window = Open::new(
            "Salvage",
            example("salvage", "--renderer wgpu --record").arg(&recording),
        );
        let is_lit = |image: &stage::tree::Image| image.pixels().iter().any(|pixel| pixel[0] > 200);
        let title = window.wait_for("the title", is_lit);
        window.send("key Return");
        window.wait_for("the next screen", |image| {
            is_lit(image) && difference(image, &title) > 0.3
        });
        window.close();
        assert_eq!(window.exit_code(), 0);
        assert!(
            std::fs::read_to_string(&recording)
                .unwrap()
                .contains("KeyDown(Enter)")
        );
        assert_eq!(
            outcome(example("salvage", "--headless --replay").arg(&recording)),
            (0, String::new())
        );
    }
}
