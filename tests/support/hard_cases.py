"""Patterns that fool a guess, with answers from two separate slow programs."""

# name: rle, generation, population, ash period, separated from
HARD = {
    "one-cell": (
        "o!",
        1, 0, 1, None,
    ),
    "glider": (
        "bo$2bo$3o!",
        0, 5, 1, None,
    ),
    "bi-block": (
        "2ob2o$2ob2o!",
        0, 8, 1, None,
    ),
    "mixed-periods": (
        "3o9b3o3b3o2$10bo4bobo4bo$10bo4bobo4bo$10bo4bobo4bo$12b3o3b3o2$12b3o3b3o$10bo4bobo4bo$10bo4bobo4b"
        "o$10bo4bobo4bo2$12b3o3b3o18$2bo4bo$2ob4ob2o$2bo4bo!",
        0, 63, 30, None,
    ),
    "pentadecathlon": (
        "b2o6b2o$o2bo4bo2bo$o2bo4bo2bo$o2bo4bo2bo$b2o6b2o!",
        0, 20, 15, None,
    ),
    "gliders-abreast": (
        "6bo$bo5bo$2bo2b3o$3o!",
        0, 10, 1, None,
    ),
    "paths-cross": (
        "bo$2bo$3o98$299bo$298bo$298b3o!",
        0, 10, 1, None,
    ),
    "glider-hits-blinker": (
        "bo$2bo$3o198$200b3o!",
        794, 0, 1, None,
    ),
    "near-miss": (
        "bo$2bo$3o8$16b2o$16b2o!",
        0, 9, 1, 53,
    ),
    "born-close": (
        "b3o$3obo$2b2o$2b2o$o!",
        33, 18, 2, 41,
    ),
    "shared-cell": (
        "4o$o3bo$o$bo2bo$5bo$3b3o!",
        1, 17, 1, None,
    ),
    "three-way": (
        "bo$2o$obob3o2$obo$2o$bo!",
        4, 10, 1, None,
    ),
    "blip": (
        "28bo4bo$26b2ob4ob2o$28bo4bo5$o2bo$4bo$o3bo$b4o!",
        66, 29, 15, None,
    ),
    "two-blips": (
        "39bo4bo$37b2ob4ob2o$39bo4bo3$2bo$o3bo$5bo$o4bo$b5o!",
        81, 35, 15, None,
    ),
    "hit-in-4e9": (
        "bo$2bo$3o1000000198$1000000200b3o!",
        4000000794, 0, 1, None,
    ),
    "hit-in-4e30": (
        "bo$2bo$3o1000000000000000000000000000019$1000000000000000000000000000020b2o$10000000000000000000"
        "00000000020b2o!",
        4000000000000000000000000000072, 0, 1, None,
    ),
    "near-miss-in-4e12": (
        "bo$2bo$3o1000000000008$1000000000016b2o$1000000000016b2o!",
        0, 9, 1, 4000000000053,
    ),
    "blip-in-6e10": (
        "30000000028bo4bo$30000000026b2ob4ob2o$30000000028bo4bo5$o2bo$4bo$o3bo$b4o!",
        60000000066, 29, 15, None,
    ),
    "head-on": (
        "bo$2bo$3o5000$5001b3o$5001bo$5002bo!",
        10000, 0, 1, None,
    ),
    "overtaking": (
        "2992b2obo2b2o$2993b2o2bo2bo$2997bobo$o2bo2994bo$4bo2987bo$o3bo2987b3o$b4o2990bo$2994bo$2992b2o!",
        8764, 32, 2, None,
    ),
    "outrunning": (
        "2obo2b2o$b2o2bo2bo$5bobo$6bo41bo2bo$o51bo$3o45bo3bo$3bo45b4o$2bo$2o!",
        0, 29, 1, None,
    ),
    "gun-and-eater": (
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b"
        "2o52$74b2o$74bobo$76bo$76b2o!",
        195, 79, 30, None,
    ),
    "queenbeeshuttle": (
        "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!",
        0, 20, 30, None,
    ),
    "p60glidershuttle": (
        "2bo4bo$2ob4ob2o$2bo4bo$16bo$17b2o8bo4bo$16b2o7b2ob4ob2o$27bo4bo!",
        0, 29, 60, None,
    ),
    "7enginecordership": (
        "27bobo$26bo$27bo2bo$29bobo$32bo11b3o$31b3o$31bo$29b2o$31bo13b3o$14bo14bo2bo12b3o5b2o$13bobo13bob"
        "o13b2o6b2o$29bo14bo$13bo2bo3bob3o17b2o2bo$15bo4bo22bo3bo$16bob2obobo19bo2bo$17b2o3bo21b3o$18bo$6"
        "1b2o$61b2o2$25bo$25bo5b3o$24bobo3b2o2bo$25bo3bo5bo$25bo3bo$30bo2b2o25bo8b2o$bobo27b2o26bobo7b2o$"
        "o58bobo$bo2bo54bo2bo$3bobo54bobo$6bo56bo$5b3o54b2o$5bo56bo$3b2o$5bo$3bo2bo31bo$3bobo31bob2o$3bo3"
        "6b2o$35bo6bo$34bo3b4o$35bo4bo4$41b3o$40bo3bo$41b2o$7b2o34b2ob2o$7b2o36b2o3$34bo$33bobo$33bobo$33"
        "bo2bo$15b2o17bobo$15b2o20bo$36b2o$36bo5$23b2o$23b2o!",
        0, 180, 1, None,
    ),
    "sirrobin": (
        "4b2o$4bo2bo$4bo3bo$6b3o$2b2o6b4o$2bob2o4b4o$bo4bo6b3o$2b4o4b2o3bo$o9b2o$bo3bo$6b3o2b2o2bo$2b2o7b"
        "o4bo$13bob2o$10b2o6bo$11b2ob3obo$10b2o3bo2bo$10bobo2b2o$10bo2bobobo$10b3o6bo$11bobobo3bo$14b2obo"
        "bo$11bo6b3o2$11bo9bo$11bo3bo6bo$12bo5b5o$12b3o$16b2o$13b3o2bo$11bob3obo$10bo3bo2bo$11bo4b2ob3o$1"
        "3b4obo4b2o$13bob4o4b2o$19bo$20bo2b2o$20b2o$21b5o$25b2o$19b3o6bo$20bobo3bobo$19bo3bo3bo$19bo3b2o$"
        "18bo6bob3o$19b2o3bo3b2o$20b4o2bo2bo$22b2o3bo$21bo$21b2obo$20bo$19b5o$19bo4bo$18b3ob3o$18bob5o$18"
        "bo$20bo$16bo4b4o$20b4ob2o$17b3o4bo$24bobo$28bo$24bo2b2o$25b3o$22b2o$21b3o5bo$24b2o2bobo$21bo2b3o"
        "bobo$22b2obo2bo$24bobo2b2o$26b2o$22b3o4bo$22b3o4bo$23b2o3b3o$24b2ob2o$25b2o$25bo2$24b2o$26bo!",
        0, 282, 1, None,
    ),
}  # fmt: skip
