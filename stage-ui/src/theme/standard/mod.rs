//! The standard classes, which take all their colours from a palette.

mod builders;

use stage_core::Color;

use self::builders::{RADIUS, ROUND, ROW, arrow, bare, card, control, fill, plain, row, text};
use super::{Class, Figure, Look, Palette, Theme};

pub(super) fn add_classes(theme: &mut Theme, colors: &Palette) {
    let add = &mut |name: &str, class| theme.set_class(name, class);
    containers(add, colors);
    texts(add, colors);
    buttons(add, colors);
    values(add, colors);
    fields(add, colors);
    overlays(add, colors);
    inputs(add, colors);
}

type Add<'a> = &'a mut dyn FnMut(&str, Class);

fn containers(add: Add<'_>, colors: &Palette) {
    let ringed = |class: Class| Class {
        focused: Some(class.normal.clone().lined(2.0, colors.accent)),
        ..class
    };
    let thumb = Class {
        hovered: Some(fill(colors.muted, ROUND)),
        pressed: Some(fill(colors.accent, ROUND)),
        ..plain(fill(colors.disabled, ROUND))
    };
    add("bare", bare());
    add("screen", bare().padded(12.0, 12.0));
    add("stack", bare().padded(12.0, 12.0));
    add("container", bare().spaced(6.0));
    // Rounder than what lies in it.
    let panel = fill(colors.panel, RADIUS * 2.0).lined(1.0, colors.border);
    let panel = ringed(plain(panel));
    add("panel", panel.padded(14.0, 14.0).spaced(6.0));
    add(
        "scroll",
        ringed(plain(fill(Color::CLEAR, RADIUS))).spaced(6.0),
    );
    add("list", bare().spaced(4.0).sized(120.0, 0.0));
    add(
        "scroll_bar",
        plain(fill(colors.sunken, ROUND)).sized(8.0, 8.0),
    );
    add("scroll_thumb", thumb.sized(8.0, 8.0));
}

fn texts(add: Add<'_>, colors: &Palette) {
    add("label", text(None, None, colors));
    add("title", text(Some(colors.accent), Some(22.0), colors));
    add("note", text(Some(colors.muted), Some(13.0), colors));
    add("link", plain(fill(colors.accent.with_alpha(0.25), 3.0)));
    add("image", bare());
}

fn buttons(add: Add<'_>, colors: &Palette) {
    let wide = |class: Class| class.padded(16.0, 4.0).spaced(8.0);
    let button = || wide(control(colors.control, colors.hover, colors));
    let bright = |color| fill(color, RADIUS).inked(colors.on_accent);
    let primary = Class {
        normal: bright(colors.accent),
        hovered: Some(bright(colors.accent_hover)),
        focused: Some(bright(colors.accent).lined(3.0, colors.text)),
        pressed: Some(bright(colors.accent.lerp(colors.on_accent, 0.2))),
        ..button()
    };
    let selected = |color| fill(color, RADIUS).inked(colors.accent);
    let tab_on = Class {
        normal: selected(colors.control),
        hovered: Some(selected(colors.hover)),
        focused: Some(selected(colors.control).lined(2.0, colors.accent)),
        ..button()
    };
    let tab = Class {
        normal: Look::default().inked(colors.muted),
        ..wide(row(colors))
    };
    let slot = Class {
        normal: card(colors.sunken, colors).normal,
        ..control(colors.sunken, colors.control, colors)
    };
    add("button", button());
    add("primary", primary);
    add("slot", slot.padded(4.0, 4.0).spaced(0.0).sized(48.0, 48.0));
    add("tabs", bare().spaced(10.0));
    let tab_bar = plain(fill(colors.sunken, RADIUS + 3.0));
    add("tab_bar", tab_bar.padded(3.0, 3.0).spaced(3.0));
    add("tab", tab);
    add("tab_on", tab_on);
}

/// The controls that hold a value, and their parts.
fn values(add: Add<'_>, colors: &Palette) {
    // A part only dims when its control is disabled.
    let part = |normal: Look, disabled| Class {
        disabled: Some(fill(disabled, ROUND)),
        ..plain(normal)
    };
    let track = || part(fill(colors.hover, ROUND), colors.control);
    let solid = |color| part(fill(color, ROUND), colors.disabled);
    let ring = |width, color| fill(colors.sunken, ROUND).lined(width, color);
    for name in ["toggle", "radio", "slider", "choice", "dropdown"] {
        add(name, row(colors));
    }
    let switch_on = part(fill(colors.accent, ROUND), colors.hover);
    add("switch", track().padded(3.0, 3.0).sized(36.0, 20.0));
    add("switch_on", switch_on.padded(3.0, 3.0).sized(36.0, 20.0));
    add("switch_knob", solid(colors.muted).sized(14.0, 14.0));
    add("switch_knob_on", solid(colors.on_accent).sized(14.0, 14.0));

    let mark = part(ring(2.0, colors.disabled), colors.control);
    let mark_on = part(ring(5.0, colors.accent), colors.disabled);
    add("radio_group", bare());
    add("radio_mark", mark.sized(18.0, 18.0));
    add("radio_mark_on", mark_on.sized(18.0, 18.0));

    add("slider_track", track().sized(140.0, 6.0));
    add("slider_fill", solid(colors.accent));
    add("slider_knob", solid(colors.text).sized(16.0, 16.0));
    add(
        "progress",
        plain(fill(colors.sunken, ROUND)).sized(100.0, 10.0),
    );
    add("progress_fill", solid(colors.accent));

    add("choice_value", text(None, None, colors).sized(76.0, 0.0));
    add("previous", arrow(Figure::Previous, colors));
    add("next", arrow(Figure::Next, colors));
    let field = card(colors.sunken, colors).padded(8.0, 1.0);
    add("dropdown_box", field.spaced(4.0).sized(140.0, 24.0));
    add("dropdown_arrow", arrow(Figure::Down, colors));
}

fn fields(add: Add<'_>, colors: &Palette) {
    let lined = |width, color| Some(fill(colors.sunken, RADIUS).lined(width, color));
    let field = Class {
        hovered: lined(1.0, colors.disabled),
        focused: lined(2.0, colors.accent),
        pressed: lined(2.0, colors.accent),
        disabled: Some(fill(colors.sunken.with_alpha(0.4), RADIUS).inked(colors.disabled)),
        ..card(colors.sunken, colors)
    };
    let placeholder = text(Some(colors.muted.with_alpha(0.7)), None, colors);
    let selection = plain(fill(colors.accent.with_alpha(0.3), 0.0));
    let caret = plain(fill(colors.accent, 0.0));
    add("field", field.padded(8.0, 5.0).sized(0.0, ROW));
    add("field_placeholder", placeholder);
    add("field_selection", selection);
    add("field_caret", caret.sized(2.0, 0.0));
}

fn overlays(add: Add<'_>, colors: &Palette) {
    let tooltip = Class {
        text_size: Some(13.0),
        // Inverted, so that it is not taken for a field.
        ..plain(fill(colors.text, RADIUS - 2.0).inked(colors.sunken))
    };
    let popup = fill(colors.sunken, RADIUS + 2.0).lined(1.0, colors.disabled);
    let carried = fill(colors.hover.with_alpha(0.85), RADIUS);
    add("popup", plain(popup).padded(4.0, 4.0));
    add("option", row(colors).sized(0.0, 28.0));
    add("tooltip", tooltip.padded(8.0, 5.0));
    add("modal", plain(fill(colors.scrim, 0.0)).padded(12.0, 12.0));
    add("carried", plain(carried.lined(2.0, colors.accent_hover)));
}

/// The control for rebinding, and those for touch, through which the game shows.
fn inputs(add: Add<'_>, colors: &Palette) {
    let caption = |color| text(Some(color), None, colors).sized(96.0, 0.0);
    add("rebind", row(colors));
    add("rebind_value", caption(colors.muted));
    add("rebind_prompt", caption(colors.accent));

    let disc = |alpha, rim| fill(colors.sunken.with_alpha(alpha), ROUND).lined(2.0, rim);
    let glass = |alpha| Class {
        pressed: Some(disc(0.6, colors.accent).inked(colors.accent)),
        disabled: Some(disc(0.0, colors.disabled).inked(colors.disabled)),
        ..plain(disc(alpha, colors.text.with_alpha(0.45)))
    };
    let knob = Class {
        pressed: Some(fill(colors.accent, ROUND)),
        disabled: Some(fill(colors.disabled, ROUND)),
        ..plain(fill(colors.text.with_alpha(0.6), ROUND))
    };
    let button = glass(0.45).padded(8.0, 8.0).spaced(4.0);
    add("touch_controls", bare().padded(24.0, 24.0));
    add("touch_button", button.sized(64.0, 64.0));
    add("touch_stick", bare());
    add("stick_base", glass(0.3).sized(112.0, 112.0));
    add("stick_knob", knob.sized(44.0, 44.0));
}
