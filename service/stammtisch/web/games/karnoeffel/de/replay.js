// Looking back at this game in German, written by a language model.

export const replay = {
  "with {partner}": "mit {partner}",
  "Trump suit: {suit}": "Trumpf: {suit}",
  "took {count:one=1 trick|other={count} tricks}": "{count:one=1 Stich|other={count} Stiche} gemacht",
};
