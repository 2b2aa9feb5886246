// The words of Help.

export const en = {
  help: "How to play",
  helpRules:
    "Take turns to lay true operations, as in a crossword. The first starts at A1, and each later one uses " +
    "a tile of the board. A move scores its result, and a result may start the next operation: " +
    "8+13=21×3=63. If you see nothing, pass and exchange two tiles. When the digits run out, the " +
    "highest total wins.",
  helpJokers: "A joker ◆ stands for any digit. When one on the board glows, you hold its digit: pick it to take it.",
  helpTouchTitle: "By touch or mouse",
  helpTouch:
    "Tap a square, and tap it again to turn the arrow. Then tap your tiles in order: they skip those " +
    "already on the board. You can also drag them. Tap a tile that you laid to take it back.",
  helpKeysTitle: "By keyboard",
  helpKeys:
    "Arrow keys pick a square and Space turns the arrow. Type digits and symbols, or ? for a joker. " +
    "Backspace takes one tile back, and Escape all. J takes a joker from the board. Enter plays the " +
    "move; in Solve, it switches between board and rack.",
  independent: "Calcula is a game by Interbero Productions. This page is independent of its publisher.",
};

export const fr = {
  help: "Comment jouer",
  helpRules:
    "Posez à tour de rôle des calculs justes, comme des mots croisés. Le premier part de A1, et " +
    "chacun des suivants utilise un jeton du plateau. Un coup rapporte son résultat, et un résultat " +
    "peut ouvrir le calcul suivant\u00a0: 8+13=21×3=63. Si vous ne voyez rien, passez et échangez deux " +
    "jetons. Quand les chiffres sont épuisés, le plus gros total gagne.",
  helpJokers:
    "Un joker ◆ remplace n’importe quel chiffre. Quand l’un d’eux brille sur le plateau, vous avez " +
    "son chiffre\u00a0: choisissez-le pour le prendre.",
  helpTouchTitle: "Au doigt ou à la souris",
  helpTouch:
    "Touchez une case, puis touchez-la encore pour tourner la flèche. Touchez ensuite vos jetons dans" +
    " l’ordre\u00a0: ils sautent ceux du plateau. Vous pouvez aussi les faire glisser. Touchez un jeton " +
    "que vous avez posé pour le reprendre.",
  helpKeysTitle: "Au clavier",
  helpKeys:
    "Les flèches choisissent une case et Espace change de sens. Tapez chiffres et signes, ou ? pour " +
    "un joker. Retour arrière reprend un jeton, et Échap les reprend tous. J prend un joker du " +
    "plateau. Entrée joue le coup\u00a0; dans Résoudre, elle passe du plateau au chevalet.",
  independent: "Calcula est un jeu d’Interbero Productions. Cette page est indépendante de son éditeur.",
};
