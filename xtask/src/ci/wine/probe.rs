//! Drives the program in `xtask/probe`, which prints each event of its window.

use super::super::pulse::wait_for;
use super::prefix::{Prefix, SCREEN};
use super::program::Program;

struct Probe<'a> {
    program: Program<'a>,
    /// How many of its lines have been accounted for.
    read: usize,
}

impl<'a> Probe<'a> {
    fn open(wine: &'a Prefix, first_line: &str) -> Result<Self, String> {
        wine.tool("xdotool mousemove 1500 1000")?;
        let program = Program::start(wine, "window-probe", &[])?;
        let mut probe = Self { program, read: 0 };
        probe.expect(&[first_line])?;
        probe.program.focus("Probe")?;
        Ok(probe)
    }

    /// Does something with the real mouse or keyboard, and expects these lines.
    fn act(&mut self, commands: &str, lines: &[&str]) -> Result<(), String> {
        self.program.xdotool(commands)?;
        self.expect(lines)
    }

    /// Gives it orders, which `;` separates, and expects these lines.
    fn order(&mut self, orders: &str, lines: &[&str]) -> Result<(), String> {
        orders
            .split("; ")
            .try_for_each(|order| self.program.tell(order))?;
        self.expect(lines)
    }

    fn expect(&mut self, lines: &[&str]) -> Result<(), String> {
        self.read += wait_for(|| {
            let printed = self.program.printed()?;
            let news: Vec<_> = printed.lines().skip(self.read).collect();
            lines_through(&news, lines).ok_or_else(|| format!("expected {lines:?} among {news:?}"))
        })?;
        Ok(())
    }

    fn resize(&mut self, orders: &str, [width, height]: [u32; 2]) -> Result<(), String> {
        self.order(orders, &[&format!("Resized(Vec2({width}.0, {height}.0))")])?;
        self.program.expect_size([width, height])
    }

    fn close(mut self) -> Result<(), String> {
        self.order("close", &["CloseRequested"])?;
        self.program.expect_exit(0)
    }
}

/// How many of `lines` it takes to hold all of `wanted`, in order.
fn lines_through(lines: &[&str], wanted: &[&str]) -> Option<usize> {
    let mut rest = lines.iter();
    let found = wanted.iter().all(|wanted| rest.any(|line| line == wanted));
    found.then(|| lines.len() - rest.len())
}

pub(super) fn input_and_requests(wine: &Prefix) -> Result<(), String> {
    let mut probe = Probe::open(wine, "Opened [400, 200] at 1")?;
    keyboard(&mut probe)?;
    mouse(&mut probe)?;

    probe.order("copy née|日本; paste", &[r#"Paste("née\n日本")"#])?;
    (probe.program).expect_from("xclip -selection clipboard -out", "née\n日本")?;
    probe.order(r"drop C:\windows", &[r"Dropped C:\windows"])?;
    probe.order("title Été", &[])?;
    (probe.program).expect_from("xdotool getwindowname WINDOW", "Été")?;
    fullscreen_and_back(&mut probe, [400, 200])?;
    probe.close()
}

fn keyboard(probe: &mut Probe) -> Result<(), String> {
    probe.act(
        "key w Up KP_Enter",
        &[
            "KeyDown(W)",
            "Text('w')",
            "KeyUp(W)",
            "KeyUp(Up)",
            "KeyUp(KpEnter)",
        ],
    )?;
    probe.order("type 🚀", &["Text('🚀')"])?;
    probe.order("cursor hand", &[])?;
    probe.act(
        "mousemove --window WINDOW 9 9",
        &["MouseMove(Vec2(9.0, 9.0))"],
    )?;
    probe.order("report", &["Input method false, cursor hand"])?;
    probe.order("text on; report", &["Input method true, cursor hand"])?;
    probe.order(
        "compose にほ",
        &[r#"Composition(Composition { text: "にほ", caret: 6 })"#],
    )?;
    let ended = r#"Composition(Composition { text: "", caret: 0 })"#;
    probe.order("settle", &[ended, "Text('に')", "Text('ほ')"])?;
    probe.order("text off; report", &["Input method false, cursor hand"])
}

fn mouse(probe: &mut Probe) -> Result<(), String> {
    let clicks = [
        "MouseUp(Right)",
        "MouseUp(Back)",
        "MouseUp(Forward)",
        "Wheel(Vec2(0.0, 1.0))",
    ];
    probe.act("click 3 click 8 click 9 click 4", &clicks)?;
    probe.act("mousedown 1", &["MouseDown(Left)"])?;
    probe.act(
        "mousemove --window WINDOW 600 300",
        &["MouseMove(Vec2(600.0, 300.0))"],
    )?;
    probe.act("mouseup 1", &["MouseUp(Left)", "MouseLeave"])?;
    probe.act(
        "mousemove --window WINDOW 5 6",
        &["MouseMove(Vec2(5.0, 6.0))"],
    )?;
    probe.act("mousemove --window WINDOW 600 300", &["MouseLeave"])?;

    probe.act(
        "mousemove --window WINDOW 50 60",
        &["MouseMove(Vec2(50.0, 60.0))"],
    )?;
    probe.order(
        "cursor picture; report",
        &["Input method false, cursor pointing at 3,4"],
    )?;
    probe.order("grab on; report", &["Input method false, cursor hidden"])?;
    probe.act("mousemove_relative 900 0", &["RawMotion(Vec2(900.0, 0.0))"])?;
    probe.order(
        "grab off; report",
        &["Input method false, cursor pointing at 3,4"],
    )?;
    probe.act("mousemove_relative 1 1", &["MouseMove(Vec2(51.0, 61.0))"])?;
    probe.order(
        "cursor hidden; report",
        &["Input method false, cursor hidden"],
    )
}

fn fullscreen_and_back(probe: &mut Probe, size: [u32; 2]) -> Result<(), String> {
    probe.resize("fullscreen on", SCREEN)?;
    probe.expect(&["FullscreenChanged(true)"])?;
    probe.resize("fullscreen off", size)?;
    probe.expect(&["FullscreenChanged(false)"])
}

pub(super) fn sizes_at_175(wine: &Prefix) -> Result<(), String> {
    let mut probe = Probe::open(wine, "Opened [700, 350] at 1.75")?;
    probe.program.expect_size([700, 350])?;
    probe.act(
        "mousemove --window WINDOW 699 349",
        &["MouseMove(Vec2(699.0, 349.0))"],
    )?;
    // Neither side is a whole number of points.
    probe.act(
        "windowsize WINDOW 960 540",
        &["Resized(Vec2(960.0, 540.0))"],
    )?;
    fullscreen_and_back(&mut probe, [960, 540])?;
    probe.resize("size 300", [525, 525])?;
    probe.close()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_must_come_whole_and_in_order() {
        let lines = ["down", "move", "up", "leave"];
        assert_eq!(lines_through(&lines, &["down", "up"]), Some(3));
        assert_eq!(lines_through(&lines, &["up", "down"]), None);
        assert_eq!(lines_through(&lines, &["do"]), None);
    }
}
