//! A model of the bound as a function of the prices, for the proximal bundle method.
//!
//! Each path's cost is linear in the prices, and the bound is the least of them all. So the paths
//! met so far are planes that lie above the bound. The next prices to try are the highest point
//! under all planes, held close to the best prices so far. The planes that meet there have
//! weights, and those weighted paths are the mixture.

use super::path::{Mixture, Path};

/// Levelling ignores that a group's price stops at zero, so it is repeated from the true heights.
const SWEEPS: usize = 3;
const SHIFTS_IN_A_SWEEP: usize = 40;
const MOST_IDLE_STEPS: u32 = 20;

#[derive(Default)]
pub struct Bundle {
    planes: Vec<Plane>,
}

struct Plane {
    path: Path,
    length: f32,
    slope: Vec<f32>,
    /// The dot product of its slope with that of each plane.
    dots: Vec<f32>,
    weight: f32,
    /// The steps since it last had weight.
    idle: u32,
}

impl Bundle {
    pub fn add(&mut self, slope: Vec<f32>, path: Path, weight: f64) {
        let mut dots: Vec<f32> =
            self.planes.iter().map(|plane| dot(&plane.slope, &slope)).collect();
        self.planes.iter_mut().zip(&dots).for_each(|(plane, &dot)| plane.dots.push(dot));
        dots.push(dot(&slope, &slope));
        let length = path.iter().map(|&(_, leg)| leg as f32).sum();
        self.planes.push(Plane { path, length, slope, dots, weight: weight as f32, idle: 0 });
    }

    pub fn planes(&self) -> usize {
        self.planes.len()
    }

    pub fn mixture(&self) -> Mixture {
        let weighted = self.planes.iter().filter(|plane| plane.weight > 0.0);
        weighted.map(|plane| (plane.weight.into(), plane.path.clone())).collect()
    }

    /// The prices to try next, and the mixture's cost there. `pace` says how far they may stray.
    pub fn step(&mut self, centre: &[f64], first_group: usize, pace: f64) -> (Vec<f64>, f64) {
        self.forget_idle();
        let pace = pace as f32;
        let (mut point, mut heights) = (Vec::new(), Vec::new());
        let sweeps = if first_group < centre.len() { SWEEPS } else { 1 };
        for sweep in 0..=sweeps {
            point.clear();
            point.extend(centre.iter().map(|&price| price as f32));
            for plane in self.planes.iter().filter(|plane| plane.weight > 0.0) {
                let push = pace * plane.weight;
                point
                    .iter_mut()
                    .zip(&plane.slope)
                    .for_each(|(price, slope)| *price += push * slope);
            }
            point[first_group..].iter_mut().for_each(|price| *price = price.max(0.0));
            heights.clear();
            heights
                .extend(self.planes.iter().map(|plane| plane.length + dot(&plane.slope, &point)));
            if sweep < sweeps {
                self.level(&mut heights, pace);
            }
        }
        let cost = self
            .planes
            .iter()
            .zip(heights)
            .map(|(plane, height)| f64::from(plane.weight * height))
            .sum();
        (point.into_iter().map(f64::from).collect(), cost)
    }

    /// Moves weight from the highest planes to the lowest, until they are about level.
    fn level(&mut self, heights: &mut [f32], pace: f32) {
        let planes = &mut self.planes;
        for _ in 0..SHIFTS_IN_A_SWEEP {
            let (mut low, mut high, mut lowest, mut highest) = (0, 0, f32::MAX, f32::MIN);
            for (index, (plane, &height)) in planes.iter().zip(&*heights).enumerate() {
                if height < lowest {
                    (low, lowest) = (index, height);
                }
                if plane.weight > 0.0 && height > highest {
                    (high, highest) = (index, height);
                }
            }
            if highest - lowest < 0.05 {
                break;
            }
            let (from, to) = (&planes[high], &planes[low]);
            let apart = from.dots[high] + to.dots[low] - 2.0 * from.dots[low];
            let shift = from.weight.min((highest - lowest) / (pace * apart));
            for ((height, from), to) in heights.iter_mut().zip(&from.dots).zip(&to.dots) {
                *height += pace * shift * (to - from);
            }
            planes[high].weight -= shift;
            planes[low].weight += shift;
        }
    }

    fn forget_idle(&mut self) {
        for plane in &mut self.planes {
            plane.idle = if plane.weight > 0.0 { 0 } else { plane.idle + 1 };
        }
        while let Some(index) = self.planes.iter().position(|plane| plane.idle > MOST_IDLE_STEPS) {
            self.planes.swap_remove(index);
            for plane in &mut self.planes {
                plane.dots.swap_remove(index);
            }
        }
    }
}

/// In eight lanes, so that it vectorises and still adds up in the same order on every machine.
fn dot(first: &[f32], second: &[f32]) -> f32 {
    let ((first, first_rest), (second, second_rest)) =
        (first.as_chunks::<8>(), second.as_chunks::<8>());
    let mut lanes = [0.0; 8];
    for (first, second) in first.iter().zip(second) {
        lanes = std::array::from_fn(|lane| lanes[lane] + first[lane] * second[lane]);
    }
    let rest = first_rest.iter().zip(second_rest).map(|(first, second)| first * second);
    lanes.into_iter().chain(rest).sum()
}
