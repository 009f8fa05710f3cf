use stage::prelude::*;
use stage_examples::ship::Ship;
use stage_test::Harness;

use crate::support::{example, folder, outcome};

#[test]
fn the_ships_engine_sounds_only_while_it_thrusts() -> Result {
    let mut test = Harness::<Ship>::start(App::new("Ship").flags(Ship::flags()))?;
    assert!(test.listen(10)?.is_silent());
    assert!(test.press("thrust")?.listen(30)?.peak() > 0.2);
    assert!(test.release("thrust")?.step(20)?.listen(10)?.is_silent());
    Ok(())
}

#[test]
fn the_sound_example_writes_the_same_samples_each_run_and_pauses() {
    let wav = || {
        let path = folder("sound").join("out.wav");
        let keys =
            "Enter:5-6,Down:10-11,Enter:12-13,Down:14-15,Enter:16-17,Down:18-19,Enter:100-101";
        assert_eq!(
            outcome(
                example("sound", "--headless --ticks 120 --keys")
                    .arg(keys)
                    .arg("--wav")
                    .arg(&path)
            ),
            (0, String::new())
        );
        std::fs::read(path).unwrap().split_off(44)
    };
    let (samples, tick) = (wav(), 800 * 4);
    assert!(samples == wav() && samples.len() == 120 * tick);
    assert!(
        samples[99 * tick..100 * tick].iter().any(|&byte| byte != 0)
            && samples[103 * tick..].iter().all(|&byte| byte == 0)
    );
}
