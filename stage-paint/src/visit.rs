use stage_core::{NodeData, NodeId, Stage};

/// Calls `visit` with the whole stage for each node that has a `T`, and allocates nothing.
///
/// `visit` must neither add nor remove a `T`.
pub(crate) fn each_node<T: NodeData>(stage: &mut Stage, mut visit: impl FnMut(&mut Stage, NodeId)) {
    const BATCH: usize = 256;
    for done in (0..).step_by(BATCH) {
        let mut batch = [None; BATCH];
        for (place, (node, _)) in batch.iter_mut().zip(stage.data_iter::<T>().skip(done)) {
            *place = Some(node);
        }
        for node in batch {
            let Some(node) = node else { return };
            visit(stage, node);
        }
    }
}
