"""Patterns that grow steadily. Their cells and figures are those that LifeWiki publishes."""

from hashlife import load

BLOCK_LAYER = load("6bo$4bob2o$4bobo$4bo$2bo$obo!")
SPACE_RAKE = load(
    "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$"
    "18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!"
)
BLINKER_PUFFER = load("3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!")
MAX = load(
    "18bo$17b3o$12b3o4b2o$11bo2b3o2bob2o$10bo3bobo2bobo$10bo4bobobobob2o$12bo4bobo3b2o$4o5bobo4bo3bob3o$"
    "o3b2obob3ob2o9b2o$o5b2o5bo$bo2b2obo2bo2bob2o$7bobobobobobo5b4o$bo2b2obo2bo2bo2b2obob2o3bo$"
    "o5b2o3bobobo3b2o5bo$o3b2obob2o2bo2bo2bob2o2bo$4o5bobobobobobo$10b2obo2bo2bob2o2bo$13bo5b2o5bo$"
    "b2o9b2ob3obob2o3bo$2b3obo3bo4bobo5b4o$2b2o3bobo4bo$2b2obobobobo4bo$5bobo2bobo3bo$4b2obo2b3o2bo$"
    "6b2o4b3o$7b3o$8bo!"
)
GLIDER_MAKER = load("bobo$o$bo2bo$3b3o$26b2o$26b2o!")
BOATSTRETCHER = load(
    "10bo$9b2o$9bobo3bo$13b2o$14bo2bo$12b2obo2bo$8b3ob2o4bo$7bo2bo4bo$6bo4bo4b2o$b2o3bo5bobob2o$2o4b2o9bo$"
    "2bo5bo9bo$5b2o2bo6b3o$3bob2o11bobo$3b2o4bo9b2o$2bo2bobo$8b2o2bo$4bo3b3obo$5b2o4b3o$14bo$13b2o!"
)
HALF_MAX = load(  # by Hartmut Holzwart
    "51b3o3b3o$50bo2bo3bo2bo$53bo3bo$53bo3bo$53bo3bo2$51b3o3b3o$52bo5bo$52b7o$51bo7bo$9bobo38b11o38bobo$8"
    "bo2bo37bo11bo37bo2bo$7b2o39b15o39b2o$6bo4bo35bo15bo35bo4bo$5b5obo34b19o34bob5o$2b2o41bo19bo41b2o$bo3"
    "b3o36b23o36b3o3bo$o3bo38bo23bo38bo3bo$o5bo35b27o35bo5bo$3o3bo34bo27bo34bo3b3o$bo4b2obo30b31o30bob2o4"
    "bo$b2o6bo29bo31bo29bo6b2o$bobo34b35o34bobo$b2o2b2obo8bobo17bo35bo17bobo8bob2o2b2o$2bob3obo3bob4obobo"
    "14b39o14bobob4obo3bob3obo$9b2obob2o2bo2bo13bo39bo13bo2bo2b2obob2o$4b6ob2o3b4obobo3bobo4b43o4bobo3bob"
    "ob4o3b2ob6o$5bo4b3o6bo3b3obo2bo2bo43bo2bo2bob3o3bo6b3o4bo$6b2o5b2o2b2o2bobo4bo3b23ob23o3bo4bobo2b2o2"
    "b2o5b2o$7bo2bo5b4obobo5bo24bobo24bo5bobob4o5bo2bo$8bobob2o5bobo8b24o3b24o8bobo5b2obobo2$28b24o3bo3b2"
    "4o$27bo24bobobobo24bo$26bo3b2ob2ob2ob2ob2ob2ob5obobob5ob2ob2ob2ob2ob2ob2o3bo$26bo2b3ob2o4b2o4b2o7bob"
    "o7b2o4b2o4b2ob3o2bo$26bo4b2o5bo5bo5b3obobob3o5bo5bo5b2o4bo$27bo3bo21b2ob2o21bo3bo$28bo3bo17b2o3bo3b2"
    "o17bo3bo$29bo20b4obob4o20bo$30bo2b2o19bobo19b2o2bo$23b6o4b2o17bobobobo17b2o4b6o$23bo6bo17b2o2b3ob3o2"
    "b2o17bo6bo$23bo11b2o11b2o2b2o3b2o2b2o11b2o11bo$24bo5b2o4bobobo29bobobo4b2o5bo$26bo5b3obob2o2bo9b3ob3"
    "o9bo2b2obob3o5bo$30bob2o5b5o23b5o5b2obo$29b2o3b4o6b2o6b3ob3o6b2o6b4o3b2o$28b2o7bobo11bo7bo11bobo7b2o"
    "$29bob4o4bo4b2o5b4ob4o5b2o4bo4b4obo$30b4o6bobo11bobo11bobo6b4o$31bo21b2ob2o21bo$45bo3bob2obobob2obo3"
    "bo$44bobobobob2o3b2obobobobo$44bobobobo9bobobobo$45bobob3o7b3obobo$47bobo3b5o3bobo$47b2o6bo6b2o2$53b"
    "obobo$51b9o$50bo9bo$50bobo5bobo$48b2obobo3bobob2o$49bobob2ob2obobo$48bo2bob2ob2obo2bo$48b3o9b3o$51b3"
    "o3b3o$50bo9bo$50b3o2bo2b3o$53bobobo$50b2obobobob2o$49bo2bob3obo2bo$49b2obo5bob2o$52bobobobo$52bo5bo$"
    "50b2obobobob2o$51bobobobobo$51bob5obo$52bo5bo$53b2ob2o$54bobo$54bobo$55bo!"
)
PUFFER_AND_SHIP = load(
    "2bo$b3o$2obo$3o$b2o24$7bo3b2o11b2o3bo$8bo2b2o11b2o2bo$8bo2bo13bo2bo$8bo19bo$8bo4b2obo3bob2o4bo$5bo2b"
    "o5b3o3b3o5bo2bo$6b3o6bo5bo6b3o!"
)
RATE_BY_PHASE = load("bo$2obo$bobo$3bo!", "B2ai3ceiq4-akqwy5any6ei/S02-ak3acqry4aeijqr5q6ekn7")
