# Indoor. Galleries around an eight-sided rotunda.
robot: [10, 1.2]
ground:
  rooms: {foyer: [7, 0, 13, 4], cloakroom: [2, 0, 7, 5], gift_shop: [13, 0, 19, 5],
          rotunda: [[8, 4], [12, 4], [14, 6], [14, 10], [12, 12], [8, 12], [6, 10], [6, 6]],
          fossil_gallery: [0, 5, 6, 11], portrait_gallery: [14, 5, 20, 11], sculpture_hall: [6, 12, 14, 16]}
  ways: [[10, 4, 2.6], [6, 8, 2], [14, 8, 2], [10, 12, 2], [13, 2, 1.8]]
  blocks: [[10, 8, 0.7], [2.2, 7.5, 3.2, 8.5], [8, 14, 0.3], [12, 14, 0.3]]
  doors: {cloakroom_door: [7, 2, open], shop_door: [16.5, 5, closed]}
  surfaces: {ticket_desk: [8.2, 0.6], coat_counter: [2.6, 2.5, 90], postcard_stand: [18.4, 2, 90],
             specimen_table: [1.5, 10.4], visitors_bench: [19.4, 8, 90], plinth: [10, 15.4], activity_table: [3, 5.6]}
  appliances: {projector: [5.3, 10.4, "on"], dehumidifier: [17, 10.4, "on"], donation_box: [13.4, 15.4, empty]}
items: {audio_guide: ticket_desk, guest_book: visitors_bench, magnifying_glass: specimen_table,
        sketchbook: plinth, catalogue: postcard_stand, lanyard: coat_counter}
people: {user: foyer, beatrice: portrait_gallery, hugo: gift_shop, noor: fossil_gallery}
aliases: {foyer: [entrance hall], gift_shop: [souvenir shop], fossil_gallery: [dinosaur room], sketchbook: [sketch pad]}
