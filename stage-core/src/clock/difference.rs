//! Finds where the clocks of one node differ between two trees.

use super::time::seconds;
use super::tweening::{Running, Tweens};
use crate::snapshot::difference::{Compared, compare, within};
use crate::{NodeId, Playback, Stage};

impl Stage {
    pub(crate) fn compare_clocks(&self, other: &Self, node: NodeId) -> Compared {
        let both = [self, other];
        let [a, b] = both.map(|stage| stage.playback(node));
        compare("the sequence", a.map(Playback::name), b.map(Playback::name))?;
        if let Some((a, b)) = a.zip(b) {
            within(|| format!("the sequence {:?}", a.name()), a.compare(b))?;
        }

        let [a, b] = both.map(|stage| {
            let tweens = stage.data::<Tweens>(node).into_iter();
            tweens.flat_map(Tweens::iter).collect::<Vec<_>>()
        });
        let ids = |tweens: &[&Running]| tweens.iter().map(|it| it.id).collect::<Vec<_>>();
        compare("the list of its tweens", ids(&a), ids(&b))?;
        for (a, b) in a.into_iter().zip(b) {
            let compare_tween = || {
                let times = [a.elapsed(self.clocks.now), b.elapsed(other.clocks.now)];
                compare(
                    "its progress in seconds",
                    seconds(times[0]),
                    seconds(times[1]),
                )?;
                compare("its exact progress", times[0], times[1])?;
                let (a, b) = (&a.tween, &b.tween);
                compare("then_remove", a.removes, b.removes)?;
                compare("additive", a.adds, b.adds)?;
                compare("the list of its uniforms", &a.uniforms, &b.uniforms)?;
                compare("the number of its parts", a.parts().len(), b.parts().len())?;
                (a.parts().iter().zip(b.parts())).try_for_each(|(a, b)| a.compare(b))
            };
            within(|| format!("{:?}", a.id), compare_tween())?;
        }
        Ok(())
    }
}
