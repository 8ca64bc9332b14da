# Indoor. Long racks, a lane for forklifts only, and a locked cage.
robot: [8, 2]
ground:
  rooms: {loading_bay: [5, 0, 14, 4], packing_area: [14, 0, 21, 7], racking_area: [0, 4, 14, 12],
          dispatch_office: [0, 0, 5, 4], tool_cage: [17, 7, 21, 12], charging_bay: [14, 7, 17, 12],
          forklift_lane: [0, 10.8, 14, 12]}
  open: [loading_bay, packing_area, racking_area, charging_bay, forklift_lane]
  keepout: [forklift_lane]
  blocks: [[2.5, 6, 7, 6.6], [9, 6, 13, 6.6], [2.5, 8.6, 7, 9.2], [9, 8.6, 13, 9.2], [17.5, 3.5, 0.25]]
  doors: {office_door: [5, 2.2, open], cage_gate: [19, 7, locked]}
  surfaces: {foremans_desk: [0.6, 2, 90], inbound_pallet: [11.5, 0.6], wrapping_table: [17, 0.6], weighing_bench: [20.4, 4, 90],
             picking_cart: [0.6, 7.6, 90], spares_shelf: [19, 11.4], battery_rack: [15.5, 11.4]}
  appliances: {conveyor: [20.4, 0.6, "on"], heater: [2.5, 0.6, "off"], skip: [0.6, 9.9, full]}
items: {padlock_key: foremans_desk, tape_gun: wrapping_table, manifest: inbound_pallet, hard_hat: picking_cart,
        torque_wrench: spares_shelf, walkie_talkie: battery_rack, gloves: weighing_bench}
keys: {cage_gate: padlock_key}
people: {user: loading_bay, carlos: packing_area, bev: dispatch_office, anton: charging_bay}
aliases: {loading_bay: [dock], foremans_desk: ["foreman's desk"], walkie_talkie: [radio], hard_hat: [helmet]}
