use super::Input;

/// Controls on the screen, such as a stick and buttons for touch.
///
/// A control calls these in every tick, before the game reads its input. They make no
/// [event](Input::events): a replay runs the control again, and that drives the action again.
impl Input {
    /// Holds an action down in this tick, or says that this control does not.
    ///
    /// The action is down while any control or binding holds it, and has the usual edges. It needs no
    /// binding. If a whole tick passes in which nothing drives it, it is released in the next, so a
    /// control that is removed or covered leaves nothing stuck.
    ///
    /// ```
    /// # let mut input = stage_input::Input::new();
    /// input.begin_tick();
    /// input.drive_action("jump", true);
    /// assert!(input.pressed("jump") && input.held("jump"));
    ///
    /// input.begin_tick();
    /// input.drive_action("jump", false);
    /// assert!(input.released("jump") && !input.held("jump"));
    /// ```
    pub fn drive_action(&mut self, action: &str, down: bool) {
        self.driven.action_entry(action).drive(down);
    }

    /// Presses an action in this tick, for a finger that came and went between two ticks. It is also
    /// released, unless [`drive_action`](Input::drive_action) starts to hold it.
    pub fn tap_action(&mut self, action: &str) {
        self.driven.action_entry(action).tapped = true;
    }

    /// Adds to an axis in this tick. `value` is from -1 to 1, and NaN counts as zero.
    ///
    /// The axis's dead zone is for its bindings, and does not apply to this. Like an action, the axis
    /// lets go after a whole tick in which nothing drives it.
    pub fn drive_axis(&mut self, axis: &str, value: f32) {
        self.driven.drive_axis(axis, value);
    }
}
