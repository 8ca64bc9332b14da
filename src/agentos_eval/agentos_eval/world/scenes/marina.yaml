# Outdoor. Piers reach out from a quay, with open water between them.
robot: [9, 6]
ground:
  rooms: {quay: [0, 4.5, 20, 8], fuel_pier: [1, 8, 4, 14], visitor_pontoon: [[9, 8], [12, 8], [12, 11.5], [15, 11.5], [15, 14.5], [9, 14.5]],
          slipway: [17, 8, 20, 12], boatyard: [0, 0, 8, 4.5], fish_market: [8, 0.5, 14, 4.5], car_park: [14, 0, 20, 4.5],
          harbour: [[4, 8], [9, 8], [9, 14.5], [15, 14.5], [15, 11.5], [12, 11.5], [12, 8], [17, 8], [17, 12], [20, 12], [20, 15.5], [4, 15.5]]}
  open: [quay, fuel_pier, visitor_pontoon, slipway, fish_market, harbour]
  keepout: [harbour]
  ways: [[17, 4.5, 3]]
  blocks: [[1.5, 1.2, 4, 2.2], [18, 0, 20, 1.8]]
  doors: {boatyard_gate: [5.5, 4.5, open], car_park_gate: [14, 2.5, closed]}
  surfaces: {harbour_bench: [0.6, 6.2, 90], pump_shelf: [2.5, 13.4], dock_box: [14.3, 13, 90], dinghy_trailer: [18.5, 11.4],
             trestle: [6.5, 0.6], gutting_table: [10.5, 1.1], luggage_cart: [16, 0.6]}
  appliances: {bilge_pump: [9.6, 13.9, "off"], pressure_washer: [0.6, 3.7, "off"], bait_tank: [12.8, 1.1, full]}
items: {life_jacket: dock_box, logbook: harbour_bench, compass: luggage_cart, funnel: pump_shelf,
        varnish: trestle, fishing_reel: gutting_table}
people: {user: quay, captain_ross: visitor_pontoon, freya: boatyard, milo: fish_market}
aliases: {quay: [quayside], car_park: [parking lot], life_jacket: [life vest], slipway: [boat ramp]}
