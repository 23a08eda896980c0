[M2]
#R Wireworld
1 3 3 1 2
2 1 0 1 1
3 2 2 0 2
