//! Finds where two trees that should be alike have parted, for a report that a person reads.

use std::fmt::Debug;

use crate::effect::post::Post;
use crate::effect::table::Effects;
use crate::{Camera, Content, Material, NodeId, Place, Stage, StateHasher, View};

/// The first difference, if there is one. `?` then ends the search.
pub(crate) type Compared = Result<(), String>;

/// Both zeros are alike here, and so are all NaNs, as they are to a state hash.
pub(crate) fn compare<T: PartialEq + Debug>(what: &str, a: T, b: T) -> Compared {
    if a == b {
        return Ok(());
    }
    match (format!("{a:?}"), format!("{b:?}")) {
        (a, b) if a == b => Ok(()),
        (a, b) => Err(format!("{what} is {a} in one and {b} in the other")),
    }
}

/// Compares the listed fields of two structs, and does not compile if a field is in neither list.
macro_rules! compare_fields {
    ($a:expr, $b:expr, $type:ident { $($field:ident),+ } but { $($other:ident),* }) => {{
        let $type { $($field,)+ $($other: _),* } = $a;
        $($crate::snapshot::difference::compare(stringify!($field), $field, &$b.$field)?;)+
    }};
}
pub(crate) use compare_fields;

/// Says whose field it was.
pub(crate) fn within(owner: impl FnOnce() -> String, compared: Compared) -> Compared {
    compared.map_err(|difference| format!("{}: {difference}", owner()))
}

impl Stage {
    /// Names the first node, view or effect that differs between two trees, with the field and both of its
    /// values. The value in this tree comes first.
    ///
    /// The trees must come from one tree's snapshots. It covers all that their state hashes do, and which
    /// types of data each node has, but not what that data or a mesh holds.
    #[doc(hidden)]
    pub fn first_difference(&self, other: &Self) -> Option<String> {
        self.compare_with(other).err()
    }

    fn compare_with(&self, other: &Self) -> Compared {
        // A node that is missing also changes its neighbours, so it is the better thing to report.
        for (a, b, has_it) in [(self, other, "one"), (other, self, "the other")] {
            if let Some(node) = a.nodes().find(|&node| !b.contains(node)) {
                return Err(format!("{} is only in {has_it}", a.describe(node)));
            }
        }
        for node in self.nodes() {
            within(|| self.describe(node), self.compare_node(other, node))?;
        }
        self.compare_views(other)?;
        compare_posts([self, other], &self.posts.list, &other.posts.list)?;
        compare("the tree's time", self.time(), other.time())
    }

    /// Its handle, and the path of the names of it and of its nearest ancestors that have one.
    fn describe(&self, node: NodeId) -> String {
        const MOST_NAMES: usize = 8;
        let (links, names) = (&self.nodes.links, &self.nodes.names);
        let path = links.lineage(node.slot).filter_map(|slot| names.get(slot));
        let mut path: Vec<_> = path.take(MOST_NAMES).collect();
        path.reverse();
        match names.get(node.slot) {
            Some(_) => format!("{node:?} ({:?})", path.join("/")),
            None if path.is_empty() => format!("{node:?}"),
            None => format!("{node:?} (under {:?})", path.join("/")),
        }
    }

    fn compare_node(&self, other: &Self, node: NodeId) -> Compared {
        let (both, slot) = ([self, other], node.slot);
        let [a, b] = both.map(|stage| stage.parent(node).ok().flatten());
        compare("the parent", a, b)?;
        let [a, b] =
            both.map(|Self { nodes, .. }| nodes.links.id(nodes.links.next_sibling(slot)?));
        compare("the next sibling", a, b)?;

        if let [Ok(a), Ok(b)] = both.map(|stage| stage.node(node).map(|node| node.place())) {
            compare_fields!(&a, b, Place {
                pos, rotation, scale, origin, size, color, alpha, blend, flip_x, flip_y, visible, layer,
                depth, y_sort, clips, pickable, enabled, name
            } but { content, _non_exhaustive });
            // Some nodes get their mesh only when they are drawn.
            let [a, b] = [a, b].map(|place| match place.content {
                Content::Mesh(_) => (Content::Nothing, None),
                Content::Sprite(region) => (Content::from(&region), region.name_code()),
                content => (content, None),
            });
            compare("content", a.0, b.0)?;
            compare("the code of its image's name", a.1, b.1)?;
        }

        let none = Effects::default();
        let [a, b] = both.map(|stage| stage.nodes.effects.get(slot).unwrap_or(&none));
        compare_fields!(a, b, Effects {
            overlay, normal_map, sway, depth_cue, group
        } but { material, values, posts, cued });
        compare_materials(both, [a, b].map(|own| own.material.as_ref()))?;
        let values = [a, b].map(|own| sorted(own.values.iter()));
        compare(
            "the list of its own material values",
            &values[0],
            &values[1],
        )?;
        compare_posts(both, &a.posts, &b.posts)?;

        self.compare_clocks(other, node)?;
        let [a, b] = both.map(|stage| stage.data.types_of(slot));
        compare("the list of its types of data", a, b)
    }

    fn compare_views(&self, other: &Self) -> Compared {
        let both = [self, other];
        let [a, b] = both.map(|stage| stage.views().collect::<Vec<_>>());
        compare("the list of views", a, b)?;
        for index in 0..self.views.len() {
            let [a, b] = both.map(|stage| stage.views.at(index));
            let compare_view = || {
                compare_fields!(&a.view, b.view, View { rect, layers, visible, target } but { _non_exhaustive });
                Ok(())
            };
            within(|| format!("{:?}", a.id), compare_view())?;
            let cameras = Camera::compare(&a.camera, &b.camera);
            within(|| format!("the camera of {:?}", a.id), cameras)?;
        }
        compare("pixel_snap", self.pixel_snap(), other.pixel_snap())?;
        let motions = both.into_iter().flat_map(|stage| &stage.views.motions);
        for &(layer, _) in motions {
            let [a, b] = both.map(|stage| stage.layer_motion(layer));
            compare(&format!("the motion of layer {layer}"), a, b)?;
        }
        Ok(())
    }
}

/// Compares them as their trees draw them, with their shared values.
fn compare_materials(stages: [&Stage; 2], materials: [Option<&Material>; 2]) -> Compared {
    let [a, b] =
        [0, 1].map(|side| Some(stages[side].nodes.effects.shared.current(materials[side]?)));
    let [a, b] = [a, b].map(|material| {
        material.map(|it| (it.shader().name(), it.padding(), sorted(it.named_values())))
    });
    compare("the material, with its padding and its values,", a, b)
}

fn compare_posts(stages: [&Stage; 2], a: &[Post], b: &[Post]) -> Compared {
    let lists = [a, b].map(|posts| {
        posts
            .iter()
            .map(|post| (post.id, &post.scope))
            .collect::<Vec<_>>()
    });
    compare("the list of post effects", &lists[0], &lists[1])?;
    for (a, b) in a.iter().zip(b) {
        let materials = compare_materials(stages, [a, b].map(Post::downcast));
        within(|| format!("{:?}", a.id), materials)?;
        let hashes = [a, b].map(|post| {
            let mut hasher = StateHasher::new();
            post.effect.hash(&mut hasher);
            hasher.finish()
        });
        if hashes[0] != hashes[1] {
            let (id, a, b) = (a.id, &a.effect, &b.effect);
            return Err(format!("{id:?} is {a:?} in one and {b:?} in the other"));
        }
    }
    Ok(())
}

fn sorted<'a, T>(values: impl Iterator<Item = (&'a str, T)>) -> Vec<(&'a str, T)> {
    let mut values: Vec<_> = values.collect();
    values.sort_by_key(|&(name, _)| name);
    values
}
