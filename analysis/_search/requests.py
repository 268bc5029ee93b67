"""What a worker is asked for besides its tally: the starts that meet a wish, and rows."""

from typing import NamedTuple

from hashlife._internal import rle_body
from hashlife.analysis._objects.census import commonest_first
from hashlife.analysis._search.rows import Row
from hashlife.analysis._search.sources import Source
from hashlife.analysis._search.tally import Find, Tally
from hashlife.analysis._search.wishes import Wish


class Request(NamedTuple):
    wish: Wish | None
    row_style: str | None

    def answer(self, source: Source, tally: Tally, left: dict[int, list[str]]) -> list[tuple[int, str]]:
        """Notes the finds in an untrimmed tally, and gives the rows. `left` has each good start's codes."""
        lives, errors, rows = {life.number: life for life in tally.lives}, iter(tally.errors), []
        for number, key in tally.keys.items():
            life, codes = lives.get(number), left.get(number, [])
            has_census = bool(codes or (life and not life.final_population))  # a giant has none
            if self.wish and not (has_census and self.wish.is_met_by(codes)):
                continue
            lifespan, final = (life.lifespan, life.final_population) if life else (None, None)
            if self.wish:
                first = life.initial_population if life else source.pattern(key).population
                tally.finds.append(Find(number, lifespan, first, final))
            if self.row_style and number not in left:
                rows.append((number, Row("bad", error=next(errors)).text(self.row_style)))
            elif self.row_style:
                start, census = source.pattern(key), commonest_first(codes) if has_census else None
                # Only a header can say that it starts on the second of two backgrounds.
                rle = start.replace(name="", comments=()).to_text() if start.generation else rle_body(start)
                outcome = "settles" if life else "grows" if codes else "unproved"
                row = Row(outcome, lifespan, start.population, final, census, rle, source.rule, start.name)
                rows.append((number, row.text(self.row_style)))
        tally.found = len(tally.finds)
        return rows
