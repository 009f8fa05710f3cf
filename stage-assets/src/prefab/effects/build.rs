//! Gives the nodes of a loaded file the effects that their text names.

use std::collections::HashMap;

use stage_core::{Group, Material, NormalMap, Region, Stage};

use super::material::{MaterialText, MaterialUse};
use super::settings::NodeText;
use super::{Effects, EffectsText};
use crate::Cause;
use crate::prefab::build::Builder;
use crate::prefab::content::{ContentText, SpriteText};
use crate::prefab::{Node, Tree};
use crate::ron_text::error_at;

/// So many shaders can be spelt out in one file. Each takes time to compile.
const MAX_SOURCES: usize = 256;

/// `text` is the file that the tree was read from.
pub(in crate::prefab) fn build_all(
    tree: &mut Tree,
    files: &Builder<'_>,
    text: &str,
) -> Result<(), Cause> {
    let mut builder = EffectBuilder {
        files,
        text,
        nodes: &tree.nodes,
        named: HashMap::new(),
        inline: HashMap::new(),
        compiled: HashMap::new(),
        numbers: None,
    };
    for (name, material) in &tree.materials.0 {
        let within = |cause| Cause::Invalid(format!("the material {name:?}: {cause}"));
        let material = builder.material(material).map_err(within)?;
        builder.named.insert(name, material);
    }
    let at = |index: usize, cause: Cause| {
        let node = &tree.nodes[index];
        let message = match &*node.place.name {
            "" => cause.to_string(),
            name => format!("the node {name:?}: {cause}"),
        };
        error_at(text, node.offset, message)
    };
    for (index, node) in tree.nodes.iter().enumerate() {
        if let Some(effects) = &node.effects {
            (tree.effects).push(
                builder
                    .effects(index, effects)
                    .map_err(|cause| at(index, cause))?,
            );
        }
    }
    check_groups(&tree.nodes, &tree.effects).map_err(|(index, cause)| at(index, cause))?;
    let own = tree.effects.first().filter(|effects| effects.node == 0);
    let own = own.and_then(|root| root.material.as_ref());
    tree.root_material = own.or(builder.inherited_material(0)).cloned();
    Ok(())
}

struct EffectBuilder<'a> {
    files: &'a Builder<'a>,
    text: &'a str,
    nodes: &'a [Node],
    named: HashMap<&'a str, Material>,
    /// By their text, so that nodes which spell out the same material are drawn together.
    inline: HashMap<&'a str, Material>,
    /// By name and source.
    compiled: HashMap<(&'a str, &'a str), Material>,
    /// Made by the first mask that needs it.
    numbers: Option<HashMap<&'a str, Option<usize>>>,
}

impl<'a> EffectBuilder<'a> {
    fn effects(&mut self, node: usize, text: &'a EffectsText) -> Result<Effects, Cause> {
        let mut effects = Effects {
            node,
            material: text
                .material
                .as_ref()
                .map(|used| self.used(used))
                .transpose()?,
            overlay: text.overlay.map(|color| color.0),
            sway: text.sway.as_ref().map(|sway| sway.over(Default::default())),
            depth_cue: text
                .depth_cue
                .as_ref()
                .map(|cue| cue.over(Default::default())),
            group: text
                .group
                .as_ref()
                .map(|group| group.over(Group::default())),
            ..Effects::default()
        };
        for (name, value) in text.values.iter().flat_map(|values| &values.0) {
            let material = effects.material.as_ref().or(self.inherited_material(node));
            let material = material.ok_or_else(|| invalid("`values` need a `material`"))?;
            effects
                .values
                .push((name.clone(), value.build(material, name)?));
        }
        if let Some(map) = &text.normal_map {
            let normals = self.image(&map.normals)?;
            effects.normal_map = Some(match &map.art {
                Some(art) => NormalMap::for_sheet(self.image(art)?, normals),
                None => NormalMap::new(normals),
            });
        }
        if let Some(mask) = text.group.as_ref().and_then(|group| group.mask.as_ref()) {
            effects.mask = Some(self.number(mask)?);
        }
        for post in text.posts.iter().flatten() {
            effects.posts.push(self.used(post)?);
        }
        if effects.posts.len() > Stage::MAX_POSTS {
            return Err(invalid(format!(
                "a group can have at most {} `posts`",
                Stage::MAX_POSTS
            )));
        }
        #[cfg(feature = "effects")]
        {
            effects.occluder = text.occluder.as_ref().map(|occluder| occluder.build());
            if let Some(light) = &text.light {
                let texture = light.texture.as_ref().map(|texture| self.image(texture));
                effects.light = Some(light.over(super::light::default_light(texture.transpose()?)));
            }
        }
        Ok(effects)
    }

    /// That of the prefab whose root the node is.
    fn inherited_material(&self, node: usize) -> Option<&'a Material> {
        match self.nodes[node].text.as_deref()? {
            ContentText::Prefab(path) => self.files.prefab(path).0.root_material.as_ref(),
            _ => None,
        }
    }

    fn image(&self, sprite: &SpriteText) -> Result<Region, Cause> {
        self.files.image(sprite)
    }

    fn used(&mut self, used: &'a MaterialUse) -> Result<Material, Cause> {
        let text = match used {
            MaterialUse::Inline(text) => text,
            MaterialUse::Named(name) => {
                let unknown = || invalid(format!("`materials` has none named {name:?}"));
                return self.named.get(&**name).cloned().ok_or_else(unknown);
            }
        };
        let key = self.text[text.span.clone()].trim_end();
        if let Some(material) = self.inline.get(key) {
            return Ok(material.clone());
        }
        let material = self.material(text)?;
        self.inline.insert(key, material.clone());
        Ok(material)
    }

    fn material(&mut self, text: &'a MaterialText) -> Result<Material, Cause> {
        let plain = match &text.source {
            Some(source) => self.compile(&text.shader, source)?,
            None => self.files.shader(&text.shader).clone(),
        };
        text.over(plain, |sprite| self.image(sprite))
    }

    fn compile(&mut self, name: &'a str, source: &'a str) -> Result<Material, Cause> {
        if let Some(material) = self.compiled.get(&(name, source)) {
            return Ok(material.clone());
        }
        if self.compiled.len() == MAX_SOURCES {
            return Err(invalid(format!(
                "a file can hold the `source` of at most {MAX_SOURCES} shaders"
            )));
        }
        let material = Material::compile(name, source).map_err(invalid)?;
        self.compiled.insert((name, source), material.clone());
        Ok(material)
    }

    fn number(&mut self, node: &NodeText) -> Result<usize, Cause> {
        let (nodes, last) = (self.nodes, self.nodes.len() - 1);
        let fault = match node {
            &NodeText::Number(number) if number <= last => return Ok(number),
            NodeText::Number(number) => {
                format!("is node {number}, and this file has nodes 0 to {last}")
            }
            NodeText::Name(name) => {
                let names = || numbers_by_name(nodes.iter().map(|node| &*node.place.name));
                match self.numbers.get_or_insert_with(names).get(&**name) {
                    Some(&Some(number)) => return Ok(number),
                    Some(None) => {
                        format!("is {name:?}, and several nodes of this file have that name")
                    }
                    None => format!("is {name:?}, and no node of this file has that name"),
                }
            }
        };
        Err(invalid(format!("its mask {fault}")))
    }
}

/// The place of the node of each name; `None` where several have it.
pub(super) fn numbers_by_name<'a>(
    names: impl Iterator<Item = &'a str>,
) -> HashMap<&'a str, Option<usize>> {
    let mut numbers = HashMap::new();
    for (number, name) in names.enumerate().filter(|(_, name)| !name.is_empty()) {
        let known = numbers.entry(name).and_modify(|known| *known = None);
        known.or_insert(Some(number));
    }
    numbers
}

/// Finds a group that could not be drawn, so that the error names the file and not a frame.
fn check_groups(nodes: &[Node], all: &[Effects]) -> Result<(), (usize, Cause)> {
    if all.is_empty() {
        return Ok(());
    }
    // For each group, how many must be open while it is drawn. 0 for any other node.
    let mut depths = vec![0; nodes.len()];
    for effects in all
        .iter()
        .filter(|own| own.group.is_some() || !own.posts.is_empty())
    {
        depths[effects.node] = 1;
        effects.mask.inspect(|&mask| depths[mask] = 1);
    }
    // From each group to one that is drawn within it.
    let (mut links, mut open) = (Vec::new(), Vec::<usize>::new());
    for (index, node) in nodes.iter().enumerate() {
        while open
            .pop_if(|&mut outer| nodes[outer].level >= node.level)
            .is_some()
        {}
        if depths[index] > 0 {
            links.extend(open.last().map(|&outer| (outer, index)));
            open.push(index);
        }
    }
    links.extend(all.iter().filter_map(|own| Some((own.node, own.mask?))));
    // Each round makes a chain longer, and a circle never ends, so the limit bounds the rounds.
    loop {
        let mut is_settled = true;
        for &(outer, inner) in &links {
            if depths[outer] == Group::MAX_DEPTH {
                return Err((
                    inner,
                    invalid(format!(
                        "groups and their masks nest more than {} deep, or a mask holds or masks what it is the mask of",
                        Group::MAX_DEPTH
                    )),
                ));
            }
            if depths[inner] <= depths[outer] {
                (depths[inner], is_settled) = (depths[outer] + 1, false);
            }
        }
        if is_settled {
            return Ok(());
        }
    }
}

fn invalid(message: impl ToString) -> Cause {
    Cause::Invalid(message.to_string())
}
