[M2] (hashlife-analyser)
#R LifeHistory
#G 4
#N Glider
#C Spaceship: one cell diagonally every 4 generations.
#C Found by Richard Guy.
1 0 0 0 2
2 0 0 1 0
3 0 0 2 0
4 0 0 3 0
5 0 0 4 0
1 2 2 2 2
1 1 0 2 1
1 0 1 0 0
1 1 1 0 0
2 6 7 8 9
3 10 0 0 0
4 11 0 0 0
5 12 0 0 0
6 0 5 0 13
