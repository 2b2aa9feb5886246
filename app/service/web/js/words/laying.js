// The words of laying tiles.

export const en = {
  open: "Open with a true operation from A1, or pass.",
  openAnywhere: "Open with a true operation anywhere, or pass.",
  yourTurn: "Pick a square, then lay your tiles.",
  goOn: "Go on: this is not a whole operation yet.",
  legal: "That’s right! It scores {score}.",
  layFirst: "Lay an operation on the board first.",
  notHeld: "You have no {tile} to lay.",
  noRoom: "There is no room left that way.",
  swapOffer: "Your {digit} can take this joker’s place.",
  takeJoker: "Take it",
  jokerTitle: "Which digit is the joker?",
  chosen: "Chosen tiles",
  checking: "Checking…",
};

export const fr = {
  open: "Ouvrez en A1 par un calcul juste, ou passez.",
  openAnywhere: "Ouvrez où vous voulez par un calcul juste, ou passez.",
  yourTurn: "Choisissez une case, posez vos jetons.",
  goOn: "Continuez : l’opération n’est pas encore complète.",
  legal: "C’est juste\u00a0! Ce coup rapporte {score}.",
  layFirst: "Posez d’abord un calcul sur le plateau.",
  notHeld: "Vous n’avez pas de {tile} à poser.",
  noRoom: "Il n’y a plus de place dans ce sens.",
  swapOffer: "Votre {digit} peut remplacer ce joker.",
  takeJoker: "Le prendre",
  jokerTitle: "Quel chiffre vaut le joker\u00a0?",
  chosen: "Jetons choisis",
  checking: "Vérification…",
};
