//! A bag of slots and two hands, with drag and drop by pointer or pad.

use stage::prelude::*;
use stage::ui::{Anchor, Ui, UiEvent, Widget, column, grid, image, label, paragraph, row, scroll};

use crate::Id;

const WEAPON: u32 = 1;
const SHIELD: u32 = 2;
const OTHER: u32 = 4;
const ITEMS: [(&str, u32); 6] = [
    ("Sword", WEAPON),
    ("Axe", WEAPON),
    ("Shield", SHIELD),
    ("Potion", OTHER),
    ("Apple", OTHER),
    ("Key", OTHER),
];
/// What each of the first slots accepts.
const HANDS: [u32; 2] = [WEAPON, SHIELD];
const SLOTS: usize = HANDS.len() + 48;

pub(crate) struct Inventory {
    pub(crate) icons: Sheet,
    /// An index into `ITEMS`, and how many there are.
    pub(crate) slots: [Option<(usize, u32)>; SLOTS],
}

impl Inventory {
    pub(crate) fn new(ctx: &mut Context) -> Result<Self> {
        let icons = Sheet::grid(ctx.load::<Region>("ui/items.png")?, uvec2(24, 24))?;
        let mut slots = [None; SLOTS];
        for (slot, item, count) in [
            (0, 1, 1),
            (2, 0, 1),
            (3, 2, 1),
            (4, 3, 5),
            (5, 4, 12),
            (11, 5, 1),
        ] {
            slots[slot] = Some((item, count));
        }
        Ok(Self { icons, slots })
    }

    pub(crate) fn page(&self) -> Widget<Id> {
        let help =
            "Drag an item, or press Enter on it. One hand takes a weapon, and the other a shield.";
        let hands = row(self.widgets(0..HANDS.len()));
        let bag = grid(8, self.widgets(HANDS.len()..SLOTS));
        let side = column([
            label("Hands").class("title"),
            hands,
            paragraph(help).class("note"),
        ]);
        row([
            side.width(180.0),
            column([label("Bag").class("title"), scroll(bag)]).grow(),
        ])
        .gap(20.0)
    }

    fn widgets(&self, slots: std::ops::Range<usize>) -> impl Iterator<Item = Widget<Id>> {
        slots.map(|index| self.slot(index))
    }

    fn slot(&self, index: usize) -> Widget<Id> {
        let slot = column([])
            .id(Id::Slot(index))
            .class("slot")
            .min_width(60.0)
            .height(60.0);
        let slot = slot.drop_target_for(accepted_by(index));
        let Some((item, count)) = self.slots[index] else {
            return slot;
        };
        let count = label(count.to_string()).class("note").visible(count > 1);
        slot.child(
            image(self.icons.frame(item).clone())
                .size(48.0, 48.0)
                .anchor(Anchor::CENTER),
        )
        .child(count.anchor(Anchor::BOTTOM_RIGHT).margin(4.0))
        .tooltip(ITEMS[item].0)
        .draggable_as(ITEMS[item].1)
    }

    pub(crate) fn answer(
        &mut self,
        ctx: &mut Context,
        ui: &mut Ui<Id>,
        event: &UiEvent<Id>,
    ) -> Result {
        let &UiEvent::Dropped {
            item: Id::Slot(from),
            target: Id::Slot(to),
        } = event
        else {
            return Ok(());
        };
        // What was there goes the other way, if it may.
        if self.slots[to].is_none_or(|(item, _)| ITEMS[item].1 & accepted_by(from) != 0) {
            self.slots.swap(from, to);
            ui.replace(ctx, Id::Slot(from), self.slot(from))?;
            ui.replace(ctx, Id::Slot(to), self.slot(to))?;
        }
        Ok(())
    }
}

fn accepted_by(slot: usize) -> u32 {
    HANDS.get(slot).copied().unwrap_or(u32::MAX)
}
