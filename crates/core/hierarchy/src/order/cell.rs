//! A part of the junction graph, numbered on its own.

use super::reduce::{State, links};
use crate::digraph::NONE;

#[derive(Clone, Copy)]
pub(super) struct Junction {
    pub position: [f32; 2],
    /// How many states start or end here, those of earlier cuts included.
    pub degree: u32,
}

/// All states between two junctions.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub ends: [u32; 2],
    /// Where its states start among all, where the reversed ones start, and where they end.
    bounds: [u32; 3],
}

impl Link {
    /// A link that stands for others, and so lists no states.
    pub fn of_width(ends: [u32; 2], width: u32) -> Self {
        Self { ends, bounds: [0, 0, width] }
    }

    pub fn width(&self) -> u32 {
        self.bounds[2] - self.bounds[0]
    }

    pub fn states(&self, reversed: bool) -> (u32, u32) {
        (self.bounds[usize::from(reversed)], self.bounds[usize::from(reversed) + 1])
    }

    pub fn is_cut(&self, sides: &[bool]) -> bool {
        sides[self.ends[0] as usize] != sides[self.ends[1] as usize]
    }
}

#[derive(Default)]
pub(super) struct Cell {
    pub junctions: Vec<Junction>,
    pub links: Vec<Link>,
}

impl Cell {
    pub fn new(states: &[State], positions: Vec<[f32; 2]>) -> Self {
        let mut junctions =
            Vec::from_iter(positions.into_iter().map(|position| Junction { position, degree: 0 }));
        states
            .iter()
            .flat_map(|state| state.ends)
            .for_each(|end| junctions[end as usize].degree += 1);
        let mut end = 0;
        let links = links(states).map(|states| {
            let start = end;
            end += states.len() as u32;
            let turn = start + states.partition_point(|state| !state.reversed) as u32;
            Link { ends: states[0].ends, bounds: [start, turn, end] }
        });
        Self { junctions, links: links.collect() }
    }

    /// The connected parts that are left without the links between the sides, if they have a link.
    pub fn split(mut self, sides: &[bool]) -> Vec<Self> {
        self.links.retain(|link| !link.is_cut(sides));
        let mut leaders = Vec::from_iter(0..self.junctions.len() as u32);
        for link in &self.links {
            let [a, b] = link.ends.map(|end| leader(&mut leaders, end));
            leaders[a.max(b) as usize] = a.min(b);
        }
        let mut parts: Vec<Self> = Vec::new();
        let mut part_of_leader = vec![NONE; leaders.len()];
        let mut new_ids = vec![NONE; leaders.len()];
        for link in &self.links {
            let part = &mut part_of_leader[leader(&mut leaders, link.ends[0]) as usize];
            if *part == NONE {
                *part = parts.len() as u32;
                parts.push(Self::default());
            }
            let part = &mut parts[*part as usize];
            let ends = link.ends.map(|end| {
                let id = &mut new_ids[end as usize];
                if *id == NONE {
                    *id = part.junctions.len() as u32;
                    part.junctions.push(self.junctions[end as usize]);
                }
                *id
            });
            part.links.push(Link { ends, ..*link });
        }
        parts
    }
}

pub(super) fn leader(leaders: &mut [u32], mut junction: u32) -> u32 {
    while leaders[junction as usize] != junction {
        let above = leaders[leaders[junction as usize] as usize];
        leaders[junction as usize] = above;
        junction = above;
    }
    junction
}
