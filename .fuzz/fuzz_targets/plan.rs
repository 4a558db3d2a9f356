//! A table of orders, and after a zero byte one of vehicles. What is read must be planned and written.
#![no_main]

use route_fuzz::{ROUTER, hurried, write_plan};
use route_router::Places;

route_fuzz::serial_target!(|bytes: &[u8]| {
    let mut tables = bytes.splitn(2, |&byte| byte == 0);
    let (Some(orders), Some(vehicles)) = (tables.next(), tables.next()) else { return };
    let Ok(orders) = Places::read_orders("orders", orders, &[]) else { return };
    let Ok(vehicles) = Places::read_vehicles("vehicles", vehicles) else { return };
    write_plan(ROUTER.plan(&orders, &vehicles, &hurried()), bytes.len());
});
