"""The home that the month is lived in."""

ROOM_OF = {
    "counter": "kitchen",
    "dining table": "kitchen",
    "windowsill": "kitchen",
    "coffee table": "living room",
    "sofa": "living room",
    "piano": "living room",
    "desk": "study",
    "bookshelf": "study",
    "nightstand": "bedroom",
    "dresser": "bedroom",
    "shoe rack": "hallway",
    "sideboard": "hallway",
    "workbench": "garage",
    "washing machine": "garage",
}
SURFACES = tuple(ROOM_OF)
ROOMS = tuple(dict.fromkeys(ROOM_OF.values()))
DOORS = {"front door": "hallway", "patio door": "living room", "cellar door": "garage"}
DOOR_STATES = ("open", "closed", "locked")
PEOPLE = ("Marta", "Kwame", "Priya", "Oskar")


def listed(names: str) -> tuple[str, ...]:
    return tuple(names.split(", "))


THINGS = listed(
    "red mug, blue mug, white mug, black umbrella, yellow umbrella, green notebook, "
    "brown notebook, phone charger, laptop charger, small screwdriver, large screwdriver, "
    "car keys, house keys, reading glasses, scissors, headphones, wallet, passport, stapler, "
    "tape measure, remote control, water bottle, watering can, first aid kit, flashlight, "
    "hairbrush, camera, tablet, backpack, lunch box, teddy bear, cookbook, bike helmet, scarf, "
    "hammer, candle, vase, fruit bowl, pill box, chess set"
)
PLURALS = listed("car keys, house keys, reading glasses, scissors, headphones")
UNSEEN_TWINS = listed(
    "green mug, black mug, red umbrella, blue notebook, camera charger, wine bottle, tool box, "
    "sugar bowl, ski helmet, tea set"
)
UNKNOWN_THINGS = listed(
    "violin, skateboard, thermometer, frying pan, wedding ring, tennis racket, hair dryer, "
    "calculator, dog leash, corkscrew"
)
WISHED_FOR = listed("toaster, ladder, blender, telescope")
"""They are talked about, and are nowhere."""
