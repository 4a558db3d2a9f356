//! What an arc of the hierarchy stands for, in one number.

use crate::cell_search::CellSearch;
use crate::digraph::Digraph;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Link {
    /// Two arcs, over the node that ranks this far below the arc's lower end.
    Shortcut(u32),
    /// A path through a cell. Each node on it has a digit, whose base is the number of its arcs:
    /// the second of 3 arcs, then the only one, then the second of 2 is `1 + 3 * (0 + 1 * 1)`.
    Choices(u32),
    /// A path through a cell with too many choices for that. A search finds it again.
    Winding,
}

impl Link {
    /// The path on which a search that left `portal` reached the node at `index`.
    pub fn through_cell(graph: &impl Digraph, cell: &CellSearch, portal: u32, index: u32) -> Self {
        let trail = cell.trail(index);
        let tails = trail.clone().skip(1).map(|step| step.node).chain([portal]);
        let choices = trail.zip(tails).try_fold(0u32, |later, (step, tail)| {
            later.checked_mul(graph.heads(tail).len() as u32)?.checked_add(step.choice)
        });
        choices.filter(|&choices| choices <= u32::MAX / 2).map_or(Self::Winding, Self::Choices)
    }

    #[inline]
    pub fn pack(self) -> u32 {
        match self {
            Self::Winding => 0,
            Self::Shortcut(below) => below * 2,
            Self::Choices(choices) => choices * 2 + 1,
        }
    }

    #[inline]
    pub fn unpack(packed: u32) -> Self {
        match packed {
            0 => Self::Winding,
            _ if packed.is_multiple_of(2) => Self::Shortcut(packed / 2),
            _ => Self::Choices(packed / 2),
        }
    }
}
