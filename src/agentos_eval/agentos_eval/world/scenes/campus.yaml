# Outdoor. Walks and courts between buildings that the robot does not enter.
robot: [10.5, 5.5]
ground:
  rooms: {quad: [7, 4, 14, 11], main_avenue: [[0, 0], [21, 0], [21, 2.8], [12, 2.8], [12, 4], [9, 4], [9, 2.8], [0, 2.8]],
          bike_park: [0, 2.8, 4, 9], cloister: [[0, 9], [4, 9], [4, 8.4], [7, 8.4], [7, 11], [4, 11], [4, 12], [0, 12]],
          cafe_terrace: [14, 6, 20, 11], tennis_court: [16, 2.8, 21, 6], herb_garden: [7, 11, 14, 15]}
  open: [quad, main_avenue, bike_park, cloister, cafe_terrace]
  ways: [[18, 6]]
  blocks: [[10.5, 8, 0.6], [8.8, 12.8, 9.6, 13.4]]
  doors: {court_gate: [18.5, 2.8, open], garden_gate: [11.5, 11, closed]}
  surfaces: {sundial_bench: [7.6, 6, 90], information_stand: [5, 0.6], repair_bench: [0.6, 6, 90], stone_seat: [2, 11.4],
             cafe_table: [17, 10.4], umpires_table: [20.4, 4.4, 90], potting_table: [12, 14.4], shuttle_stop_seat: [15, 0.6]}
  appliances: {patio_heater: [19.4, 10.4, "off"], floodlight: [20.4, 0.6, "off"], water_butt: [7.6, 14.4, full]}
items: {textbook: stone_seat, bicycle_pump: repair_bench, racket: umpires_table, student_card: cafe_table,
        trowel: potting_table, thesis: sundial_bench}
people: {user: quad, professor_lind: cloister, zainab: cafe_terrace, theo: bike_park}
aliases: {quad: [quadrangle], umpires_table: ["umpire's table"], bicycle_pump: [bike pump], thesis: [dissertation]}
