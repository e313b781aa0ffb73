//! A node with a row for each item of some data.

use bevy::prelude::*;

/// Gives a node one child for each item, in order: `commands.entity(list).queue(set_rows(..))`.
///
/// Each row carries its item as a component. A row whose item is still there is left alone, with
/// its focus, so an item should hold what tells rows apart and not what changes within one.
pub fn set_rows<T: Component + PartialEq, B: Bundle>(
    items: Vec<T>,
    new_row: impl Fn(&T) -> B + Send + 'static,
) -> impl EntityCommand<Out = ()> {
    move |mut list: EntityWorldMut| {
        let before = list.get::<Children>().map_or(Vec::new(), |rows| rows.to_vec());
        let rows: Vec<_> = list.world_scope(|world| {
            let (mut spare, mut rows) = (before.clone(), Vec::new());
            for item in items {
                rows.push(match spare.iter().position(|&row| world.get(row) == Some(&item)) {
                    Some(index) => spare.remove(index),
                    None => world.spawn((new_row(&item), item)).id(),
                });
            }
            spare.into_iter().for_each(|row| world.entity_mut(row).despawn());
            rows
        });
        if rows != before {
            list.replace_children(&rows);
        }
    }
}
