//! Orders things so that each comes after those it needs.

use alloc::vec::Vec;

/// The indices below `count`, each after its `needs` and otherwise as given. A circle is returned as the error,
/// with its first member repeated at the end.
pub(crate) fn needs_first<I: Iterator<Item = usize>>(
    count: usize,
    needs: impl Fn(usize) -> I,
) -> Result<Vec<usize>, Vec<usize>> {
    #[derive(Clone, Copy)]
    enum State {
        Unseen,
        OnPath,
        Placed,
    }
    let (mut states, mut order, mut path) =
        (alloc::vec![State::Unseen; count], Vec::with_capacity(count), Vec::new());
    for start in 0..count {
        let mut next = Some(start);
        loop {
            match next.map(|index| (index, states[index])) {
                Some((index, State::Unseen)) => {
                    states[index] = State::OnPath;
                    path.push((index, needs(index)));
                }
                Some((index, State::OnPath)) => {
                    let circle = path.iter().map(|(member, _)| *member).skip_while(|member| *member != index);
                    return Err(circle.chain([index]).collect());
                }
                Some((_, State::Placed)) => {}
                None => order.extend(
                    path.pop().map(|(index, _)| index).inspect(|index| states[*index] = State::Placed),
                ),
            }
            let Some((_, rest)) = path.last_mut() else { break };
            next = rest.next();
        }
    }
    Ok(order)
}
