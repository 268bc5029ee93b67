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
