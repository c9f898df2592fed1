"""What draws the patient player to a play, where a pass has 0. Fitted in play for release 1.0.

Rows and columns count from 0 unless stated, and the last of each means that many or more.
"""

WEIGHTS = [
    # Following
    [
        # cards played from 1, by the ranks that could beat them
        [
            [20, -15, 3, 12, 19, 28],
            [-8, 4, -23, -20, -15, 19],
            [5, 17, -3, -12, -16, -18],
        ],
        # own sets below, by own sets above
        [
            [25, 37, 35, 21, 21],
            [-23, 11, 24, 33, 43],
            [-15, -2, 18, 18, 36],
            [-30, -2, 3, 8, 18],
            [-36, -11, -4, -5, 6],
            [-53, -30, -23, -21, -9],
        ],
        # playable ranks skipped, by whether it is more cards than needed
        [
            [16, 7],
            [1, -11],
            [-1, -24],
        ],
        # whether it splits a set, by the ranks that could beat it
        [
            [-5, 27, 42],
            [24, -65, -103],
        ],
        # shortest other hand from 1, by own sets that could be beaten
        [
            [0, 16, 34, 15, 5, -9, -22],
            [0, 12, 18, 10, 4, -1, 4],
            [0, 4, -2, 2, 11, 7, 2],
            [0, 3, -3, -2, 3, 10, 2],
            [0, -3, 0, 2, -2, 0, -4],
            [0, -2, 6, -11, 4, -7, -6],
            [0, 6, 6, 4, -9, -11, -10],
        ],
        # shortest other hand from 1, by the ranks that could beat it
        [
            [6, 11, 9],
            [10, 4, 14],
            [0, 5, 17],
            [3, -3, 9],
            [-4, 0, 0],
            [5, -3, -11],
            [2, -8, -7],
        ],
        # shortest other hand from 1, by cards played from 1
        [
            [0, 21, 9],
            [-1, 18, 7],
            [13, 4, 1],
            [14, -4, 7],
            [12, -11, -4],
            [18, -24, 1],
            [29, -22, -18],
        ],
        # own sets that could be beaten, by the ranks that could beat it
        [
            [0, 0, 0],
            [3, 20, 8],
            [15, 14, 6],
            [-1, 11, 13],
            [0, 5, 10],
            [0, -11, 5],
            [2, -11, -7],
        ],
        # own sure sets, by the ranks that could beat it
        [
            [17, -27, -9],
            [-24, -1, -3],
            [10, 21, 20],
            [41, 20, 21],
        ],
        # own pairs or better that could be beaten, by cards played from 1
        [
            [2, 2, -2],
            [6, -13, -6],
            [20, -16, -3],
            [30, -9, -7],
        ],
    ],
    # Leading
    [
        # cards played from 1, by the ranks that could beat them
        [
            [-14, -6, 13, 7, -3, 7],
            [-7, 12, 0, -5, -7, -5],
            [3, 5, -2, 6, -1, -21],
        ],
        # own sets below, by own sets above
        [
            [0, 44, 20, 4, -12],
            [-44, -6, 20, 8, 13],
            [-32, -43, -22, -1, 15],
            [0, 0, 0, 0, 0],
            [0, 0, 0, 0, 0],
            [0, 0, 0, 0, 0],
        ],
        # playable ranks skipped, by whether it is more cards than needed
        [
            [-11, 36],
            [22, -24],
            [-4, -47],
        ],
        # whether it splits a set, by the ranks that could beat it
        [
            [-11, 7, 3],
            [0, 0, 0],
        ],
        # shortest other hand from 1, by own sets that could be beaten
        [
            [0, 0, 0, 0, 0, 0, 0],
            [0, 0, 0, 0, 0, 0, 0],
            [0, 0, 0, 0, 0, 0, 0],
            [0, 0, 0, 0, 0, 0, 0],
            [0, 0, 0, 0, 0, 0, 0],
            [0, 0, 0, 0, 0, 0, 0],
            [0, 0, 0, 0, 0, 0, 0],
        ],
        # shortest other hand from 1, by the ranks that could beat it
        [
            [-15, 21, -10],
            [3, -5, 2],
            [5, -4, 1],
            [0, 3, -3],
            [-7, -4, 8],
            [2, -9, 7],
            [-1, -5, 6],
        ],
        # shortest other hand from 1, by cards played from 1
        [
            [-35, 32, 7],
            [1, -6, 9],
            [6, -6, 1],
            [10, -12, 2],
            [12, -9, -6],
            [10, -7, -6],
            [20, -4, -26],
        ],
        # own sets that could be beaten, by the ranks that could beat it
        [
            [0, 0, 0],
            [0, 0, 0],
            [-11, 18, -9],
            [-2, 2, -1],
            [4, -11, 5],
            [4, -6, 3],
            [2, 7, -7],
        ],
        # own sure sets, by the ranks that could beat it
        [
            [0, -8, 7],
            [-11, 8, 0],
            [-8, 11, 0],
            [2, 8, -8],
        ],
        # own pairs or better that could be beaten, by cards played from 1
        [
            [-6, 3, 5],
            [0, -2, 8],
            [2, -1, -1],
            [19, -3, -23],
        ],
    ],
]
