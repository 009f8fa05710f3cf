//! What is read of LDtk's JSON. A field that some version from 0.8 on lacks has a default.

use serde::Deserialize;

use super::lists::{AnyJson, List};
use super::scalars::{GridSize, HexColor, Number, OrDefault, Whole};

type Text = OrDefault<String>;
pub(super) type Uid = Whole<i64>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an LDtk project")]
pub(super) struct Root {
    pub(super) json_version: Option<String>,
    pub(super) default_grid_size: GridSize,
    pub(super) defs: Defs,
    /// Empty unless the project has several worlds. The next three then go unused.
    pub(super) worlds: List<World>,
    pub(super) dummy_world_iid: Text,
    pub(super) world_layout: Option<Layout>,
    pub(super) levels: List<Level>,
    pub(super) toc: List<TocClass>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a world")]
pub(super) struct World {
    pub(super) identifier: String,
    pub(super) iid: String,
    pub(super) world_layout: Option<Layout>,
    pub(super) levels: List<Level>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Layout {
    Free,
    GridVania,
    LinearHorizontal,
    LinearVertical,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "the definitions of a project")]
pub(super) struct Defs {
    pub(super) layers: List<LayerDef>,
    pub(super) entities: List<EntityDef>,
    pub(super) tilesets: List<TilesetDef>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a layer's definition")]
pub(super) struct LayerDef {
    pub(super) uid: Uid,
    #[serde(rename = "__type")]
    pub(super) kind: Option<LayerKind>,
    pub(super) grid_size: GridSize,
    pub(super) px_offset_x: Number,
    pub(super) px_offset_y: Number,
    pub(super) parallax_factor_x: Number,
    pub(super) parallax_factor_y: Number,
    pub(super) parallax_scaling: Option<bool>,
    pub(super) tile_pivot_x: Number,
    pub(super) tile_pivot_y: Number,
    pub(super) int_grid_values: List<ValueDef>,
    pub(super) int_grid_values_groups: List<ValueGroup>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(super) enum LayerKind {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an IntGrid value")]
pub(super) struct ValueDef {
    pub(super) value: Option<Whole<u16>>,
    pub(super) identifier: Text,
    pub(super) color: Option<HexColor>,
    pub(super) group_uid: Option<Uid>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a group of IntGrid values")]
pub(super) struct ValueGroup {
    pub(super) uid: Uid,
    pub(super) identifier: Text,
}

#[derive(Default, Deserialize)]
#[serde(
    default,
    rename_all = "camelCase",
    expecting = "an entity's definition"
)]
pub(super) struct EntityDef {
    pub(super) uid: Uid,
    pub(super) identifier: String,
    pub(super) tags: List<String>,
    pub(super) width: Number,
    pub(super) height: Number,
    pub(super) pivot_x: Number,
    pub(super) pivot_y: Number,
    pub(super) render_mode: Text,
    pub(super) tile_render_mode: Text,
    pub(super) tile_opacity: Option<Number>,
    pub(super) nine_slice_borders: List<Number>,
    pub(super) field_defs: List<Field>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a tileset")]
pub(super) struct TilesetDef {
    pub(super) uid: Uid,
    pub(super) identifier: String,
    pub(super) rel_path: Text,
    pub(super) embed_atlas: Option<String>,
    pub(super) px_wid: OrDefault<Whole<u32>>,
    pub(super) px_hei: OrDefault<Whole<u32>>,
    pub(super) tile_grid_size: GridSize,
    pub(super) spacing: OrDefault<Whole<u16>>,
    pub(super) padding: OrDefault<Whole<u16>>,
    pub(super) tags: List<String>,
    pub(super) enum_tags: List<TileTag>,
    pub(super) custom_data: List<TileData>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a tag of tiles")]
pub(super) struct TileTag {
    pub(super) enum_value_id: Text,
    pub(super) tile_ids: List<Option<Whole<i64>>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a tile's custom data")]
pub(super) struct TileData {
    pub(super) tile_id: Option<Whole<i64>>,
    pub(super) data: Text,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a level")]
pub(super) struct Level {
    pub(super) identifier: String,
    #[serde(default)]
    pub(super) iid: Text,
    #[serde(default)]
    pub(super) world_x: Number,
    #[serde(default)]
    pub(super) world_y: Number,
    pub(super) world_depth: Option<Whole<i32>>,
    pub(super) px_wid: Whole<u32>,
    pub(super) px_hei: Whole<u32>,
    #[serde(rename = "__bgColor")]
    pub(super) bg_color: Option<HexColor>,
    pub(super) bg_rel_path: Option<String>,
    pub(super) bg_pos: Option<String>,
    pub(super) bg_pivot_x: Option<Number>,
    pub(super) bg_pivot_y: Option<Number>,
    #[serde(rename = "__bgPos")]
    pub(super) bg_placement: Option<Placement>,
    pub(super) external_rel_path: Option<String>,
    #[serde(default)]
    pub(super) field_instances: List<Field>,
    /// From front to back. `None` where the level has a file of its own.
    pub(super) layer_instances: Option<List<Layer>>,
}

impl Level {
    /// The path of the file that has its layers, unless it has them itself.
    pub(super) fn own_file(&self) -> Option<&str> {
        let is_bare = (self.layer_instances.as_ref()).is_none_or(|layers| layers.is_empty());
        self.external_rel_path.as_deref().filter(|_| is_bare)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "the place of a background")]
pub(super) struct Placement {
    pub(super) top_left_px: [Number; 2],
    pub(super) scale: [Number; 2],
    pub(super) crop_rect: [Number; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a layer")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__type")]
    pub(super) kind: LayerKind,
    #[serde(default)]
    pub(super) iid: Text,
    #[serde(rename = "__cWid")]
    pub(super) columns: Whole<i32>,
    #[serde(rename = "__gridSize")]
    pub(super) grid_size: GridSize,
    #[serde(rename = "__opacity")]
    pub(super) opacity: Option<Number>,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub(super) offset_x: Number,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub(super) offset_y: Number,
    #[serde(rename = "__tilesetDefUid")]
    pub(super) tileset_uid: Option<Uid>,
    pub(super) override_tileset_uid: Option<Uid>,
    pub(super) layer_def_uid: Option<Uid>,
    pub(super) visible: Option<bool>,
    pub(super) int_grid_csv: Option<List<Whole<i32>>>,
    #[serde(default)]
    pub(super) auto_layer_tiles: List<Tile>,
    #[serde(default)]
    pub(super) grid_tiles: List<Tile>,
    #[serde(default)]
    pub(super) entity_instances: List<Entity>,
}

impl Layer {
    /// From back to front.
    pub(super) fn tiles(&self) -> &[Tile] {
        match self.kind {
            LayerKind::Tiles => &self.grid_tiles,
            LayerKind::IntGrid | LayerKind::AutoLayer => &self.auto_layer_tiles,
            LayerKind::Entities => &[],
        }
    }

    pub(super) fn tileset(&self) -> Option<Uid> {
        self.override_tileset_uid.or(self.tileset_uid)
    }
}

#[derive(Deserialize)]
#[serde(expecting = "a tile")]
pub(super) struct Tile {
    pub(super) px: [Number; 2],
    pub(super) src: [Number; 2],
    #[serde(rename = "f", default)]
    pub(super) flips: OrDefault<Whole<u8>>,
    #[serde(rename = "a")]
    pub(super) alpha: Option<Number>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an entity")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__pivot")]
    pub(super) pivot: Option<[Number; 2]>,
    #[serde(rename = "__tags")]
    pub(super) tags: Option<List<String>>,
    #[serde(rename = "__tile")]
    pub(super) tile: Option<TilesetRect>,
    #[serde(default)]
    pub(super) iid: Text,
    pub(super) def_uid: Option<Uid>,
    pub(super) px: [Number; 2],
    pub(super) width: Option<Number>,
    pub(super) height: Option<Number>,
    #[serde(default)]
    pub(super) field_instances: List<Field>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a part of a tileset")]
pub(super) struct TilesetRect {
    pub(super) tileset_uid: Option<Uid>,
    pub(super) x: Number,
    pub(super) y: Number,
    pub(super) w: Number,
    pub(super) h: Number,
    /// The four above, before 1.0.
    pub(super) src_rect: Option<[Number; 4]>,
}

/// A field of an entity or of a level, or its definition, which has no value.
#[derive(Deserialize)]
#[serde(expecting = "a field")]
pub(super) struct Field {
    #[serde(rename = "__identifier", alias = "identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__type")]
    pub(super) kind: String,
    #[serde(rename = "__value", default)]
    pub(super) value: AnyJson,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an entry of `toc`")]
pub(super) struct TocClass {
    pub(super) identifier: String,
    pub(super) instances_data: List<TocEntity>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "an entity of `toc`")]
pub(super) struct TocEntity {
    pub(super) iids: Reference,
    pub(super) world_x: Number,
    pub(super) world_y: Number,
    pub(super) wid_px: Number,
    pub(super) hei_px: Number,
    pub(super) fields: AnyJson,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", expecting = "a reference")]
pub(super) struct Reference {
    pub(super) entity_iid: Text,
    pub(super) layer_iid: Text,
    pub(super) level_iid: Text,
    pub(super) world_iid: Text,
}
