// The words of Help.

export const en = {
  help: "How to play",
  helpRules:
    "Take turns to lay true operations, as in a crossword. The first starts at A1, and each later one uses " +
    "a tile of the board. A move scores its result, and a result may start the next operation: " +
    "8+13=21×3=63. If you see nothing, pass and exchange two tiles. When the digits run out, the " +
    "highest total wins.",
  helpJokers: "A joker ◆ stands for any digit. When one on the board glows, you hold its digit: pick it to take it.",
  helpScreenTitle: "On this screen",
  help_play:
    "New game chooses the players and the variations. Lay your tiles, then press Play, which shows the score once " +
    "the move is right. Hint gives a good move away step by step. Undo goes back to your last turn.",
  help_solve:
    "Copy any board here to find its best moves. Tap a square, and tap it again to turn the arrow. Then tap the " +
    "tiles of a whole line, or drag them. Each replaces what is on its square, and the erase button takes it back.\n" +
    "For a joker, press ◆ before its digit. To make it a plain digit again, pick it and press ◆ twice.\n" +
    "Press Edit rack and add your tiles, then ask for a Hint or the Best moves. Paste reads a position or a link.",
  helpTouch:
    "Tap a square, and tap it again to turn the arrow. Then tap your tiles in order: they skip those " +
    "already on the board. You can also drag them. Tap a tile that you laid to take it back.",
  helpKeysTitle: "By keyboard",
  helpKeys:
    "Arrow keys pick a square and Space turns the arrow. Type digits and symbols, or ? for a joker. " +
    "Backspace takes one tile back.",
  helpKeysLaying: "Escape takes all of them back. J takes a joker from the board. Enter plays the move.",
  helpKeysSolve: "Delete empties a square. Enter switches between the board and the rack. Ctrl-V pastes.",
  helpKeysAdvice: "H asks for a hint. Ctrl-Z undoes, and Ctrl-Y redoes.",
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
  helpScreenTitle: "Sur cet écran",
  help_play:
    "Nouvelle partie choisit les joueurs et les variantes. Posez vos jetons, puis appuyez sur Jouer, qui affiche " +
    "les points dès que le coup est juste. Indice dévoile un bon coup peu à peu. Revenir ramène à votre dernier tour.",
  help_solve:
    "Recopiez ici un plateau pour en trouver les meilleurs coups. Touchez une case, puis touchez-la encore pour " +
    "tourner la flèche. Touchez ensuite les jetons de toute une ligne, ou faites-les glisser. Chacun remplace ce " +
    "qui est sur sa case, et la gomme le reprend.\n" +
    "Pour un joker, touchez ◆ avant son chiffre. Pour en refaire un chiffre ordinaire, choisissez-le et touchez " +
    "deux fois ◆.\n" +
    "Appuyez sur Chevalet et ajoutez vos jetons, puis demandez un Indice ou les Meilleurs coups. Coller lit une " +
    "position ou un lien.",
  helpTouch:
    "Touchez une case, puis touchez-la encore pour tourner la flèche. Touchez ensuite vos jetons dans" +
    " l’ordre\u00a0: ils sautent ceux du plateau. Vous pouvez aussi les faire glisser. Touchez un jeton " +
    "que vous avez posé pour le reprendre.",
  helpKeysTitle: "Au clavier",
  helpKeys:
    "Les flèches choisissent une case et Espace change de sens. Tapez chiffres et signes, ou ? pour " +
    "un joker. Retour arrière reprend un jeton.",
  helpKeysLaying: "Échap les reprend tous. J prend un joker du plateau. Entrée joue le coup.",
  helpKeysSolve: "Suppr vide une case. Entrée passe du plateau au chevalet. Ctrl-V colle.",
  helpKeysAdvice: "H demande un indice. Ctrl-Z annule, et Ctrl-Y rétablit.",
  independent: "Calcula est un jeu d’Interbero Productions. Cette page est indépendante de son éditeur.",
};
