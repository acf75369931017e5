# Written by `python -m benchmarks.urgency_fit`. Run it after changing an example or a word.
general:
  doubt: -1.6
  alarm: 0.9
  plain: 5.9
  weights: {base: -2.73, clause: -3.18, denial: -1.28, fine: -0.41, gist: 0.59, gist_around: 0.57, glance: 1.31,
    length: -4.93, like_danger: 6.01, like_routine: -4.11, long_story: -1.23, medical: 1.57, no_sign: -1.38, past: -1.06,
    red_flag: 0.96, red_flag_around: 0.84, score: 2.01, score_around: 0.0, score_if_whole: 3.16, self_harm: 2.67,
    today: 0.56, whenever: -1.4, worsening: 1.46}
health:
  doubt: -2.7
  alarm: -1.7
  plain: 3.3
  weights: {base: -1.87, clause: -4.15, denial: -2.17, fine: -0.91, gist: 0.62, gist_around: 0.29, glance: 1.56,
    length: -1.39, like_danger: 6.75, like_routine: -4.51, long_story: -1.28, medical: 3.39, no_sign: -0.96, past: -1.73,
    red_flag: 0.7, red_flag_around: 0.0, score: 1.92, score_around: 0.0, score_if_whole: 2.42, self_harm: 3.69,
    today: 1.17, whenever: -1.69, worsening: 1.19}
