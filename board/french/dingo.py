"""The French of the messages about the CalculoDingo games."""

FRENCH = {
    # The command line
    "name a game and a question before {flag}, as in {example}": (
        "indiquez un jeu et une question avant {flag}, par exemple {example}"
    ),
    "{help} Required.": "{help} Obligatoire.",
    "{help} From {low} to {high}.": "{help} De {low} à {high}.",
    "{help} Default: {value}.": "{help} Par défaut : {value}.",
    "The twelve CalculoDingo card games": "Les douze jeux de cartes CalculoDingo",
    "{kind}: {note}": "{kind} : {note}",
    "A game's rules and questions:": "Les règles et les questions d'un jeu :",
    "What should I play?": "Que dois-je jouer ?",
    "Questions": "Questions",
    "Variants": "Variantes",
    "Example": "Exemple",
    "Add --help after a question for its flags.": "Ajoutez --help après une question pour voir ses options.",
    # All games
    "exact": "exact",
    "numeric": "numérique",
    "model": "modèle",
    "estimate": "estimation",
    "undecided": "indécis",
    "{label}; stopped early": "{label} ; arrêté avant la fin",
    "The search reached its limit before it had an answer.": (
        "La recherche a atteint sa limite avant d'avoir une réponse."
    ),
    "The search was stopped before it had an answer.": (
        "La recherche a été arrêtée avant d'avoir une réponse."
    ),
    "there is no card game {name}: {advice}": "il n'y a pas de jeu de cartes {name} : {advice}",
    "this game has no question {name}: {advice}": "ce jeu n'a pas de question {name} : {advice}",
    "The seat about to start a turn.": "Le joueur dont le tour commence.",
    "Your seat.": "Votre numéro de joueur.",
    "The cards in your hand.": "Les cartes de votre main.",
    "Each seat's cards.": "Les cartes de chaque joueur.",
    "The whole shuffled deck, in the order it is dealt.": (
        "Tout le paquet mélangé, dans l'ordre de la distribution."
    ),
    "How many cards each seat holds.": "Le nombre de cartes de chaque joueur.",
    "The seed of the sample.": "La graine de l'échantillon.",
    "The number of players.": "Le nombre de joueurs.",
    "The highest number in the deck.": "Le plus grand nombre du paquet.",
    "The lowest number in the deck.": "Le plus petit nombre du paquet.",
    "How many deals to sample.": "Le nombre de donnes tirées au hasard.",
    "min_card must be less than max_card": "min_card doit être inférieur à max_card",
    "max_card must be odd, so that every card has a partner": (
        "max_card doit être impair, pour que chaque carte ait sa partenaire"
    ),
    "this deal takes {needed} cards, and the deck has {count}": (
        "cette donne demande {needed} cartes, et le paquet en a {count}"
    ),
    "{field} must have {sizes} cards, not {count}": "{field} doit avoir {sizes} cartes, et non {count}",
    "{field} lacks these cards: {cards}": "il manque ces cartes dans {field} : {cards}",
    "{field} comes to {total} cards, but there should be {expected}": (
        "{field} totalise {total} cartes, alors qu'il en faut {expected}"
    ),
    "give {one} or {other}, not both": "donnez {one} ou {other}, mais pas les deux",
    "{field}: the game is already over": "{field} : la partie est déjà finie",
    "The widest bracket to accept.": "La plus grande largeur admise pour l'encadrement.",
    "this question needs {name} ({flag})": "cette question demande {name} ({flag})",
    "this question takes no given, but got {key}": "cette question ne prend aucune donnée, mais a reçu {key}",
    "a number between {low} and {high}": "un nombre compris entre {low} et {high}",
    "{field}: {card} is not a card: write a number, or M, Z, S or C": (
        "{field} : {card} n'est pas une carte : écrivez un nombre, ou M, Z, S ou C"
    ),
    "made of cards": "composé de cartes",
    "{field} is for {count} players, but there are {players}": (
        "{field} décrit {count} joueur(s), mais il y en a {players}"
    ),
    "{field}: {card} is not in this game's deck ({deck})": (
        "{field} : {card} n'est pas dans le paquet de ce jeu ({deck})"
    ),
    "{field}: the card {card} is given twice": "{field} : la carte {card} est donnée deux fois",
    "this game draws each card by chance, and takes no deck": (
        "ce jeu tire chaque carte au hasard, et ne prend pas de paquet"
    ),
    "the match is over": "la partie de cartes est finie",
    "{action} cannot be played now: choose from {actions}": (
        "{action} ne peut pas être joué maintenant : choisissez parmi {actions}"
    ),
    "Each seat's pile, top first; x is an unseen card, 5x five.": (
        "La pile de chaque joueur, du dessus au dessous ; x est une carte inconnue, 5x en fait cinq."
    ),
    "This deal never ends: a position comes back.": "Cette donne ne finit jamais : une position revient.",
    "Won by seat {seats} ({unit}: {length}).": "Victoire du joueur {seats} ({unit} : {length}).",
    "cards at the end": "cartes à la fin",
    "Ties: {ties}. Endless games: {endless}.": "Égalités : {ties}. Parties sans fin : {endless}.",
    "A game that ends lasts {mean} {unit} on average; the longest took {longest}.": (
        "Une partie qui finit dure {mean} {unit} en moyenne ; la plus longue en a pris {longest}."
    ),
    "Seat 0 wins {rate} of the {deals} deals.": "Le joueur 0 gagne {rate} des {deals} donnes.",
    "wins alone": "gagne seul",
    "of the deals": "part des donnes",
    "Seat 0 wins {rate} of the deals.": "Le joueur 0 gagne {rate} des donnes.",
    "How a known deal ends.": "Comment finit une donne connue.",
    "Who wins, over every deal of a small deck.": "Qui gagne, sur toutes les donnes d'un petit paquet.",
    "deals": "donnes",
    "ask for estimate, or lower max_card": "demandez estimate, ou baissez max_card",
    "Who wins, over a sample of deals.": "Qui gagne, sur un échantillon de donnes.",
    "seat": "joueur",
    "{whole}.{part}": "{whole},{part}",
    "{number}%": "{number} %",
    "{sign}{number}%": "{sign}{number} %",
    "{rounded} ({fraction})": "{rounded} ({fraction})",
    "{thousands},{units}": "{thousands} {units}",
    "none of them": "aucune",
    "Seat {seat} can force a win against all the others.": (
        "Le joueur {seat} peut forcer la victoire contre tous les autres."
    ),
    "No forced win was found; these seats are undecided: {seats}.": (
        "Aucune victoire forcée n'a été trouvée ; le cas de ces joueurs reste indécis : {seats}."
    ),
    "Nobody can force a win against all the others.": (
        "Personne ne peut forcer la victoire contre tous les autres."
    ),
    "{rate} ± {margin}": "{rate} ± {margin}",
    "{samples} samples, seed {seed}, 95% intervals": "{samples} tirages, graine {seed}, intervalles à 95 %",
    "{question} would take {size} {unit}, and the limit is {most}: {instead}": (
        "{question} demanderait {size} {unit}, et la limite est de {most} : {instead}"
    ),
    "at least {size}": "au moins {size}",
    # The battles
    "the basic deck is for 2 or 3 players: 4 need a higher max_card": (
        "le paquet de base se joue à 2 ou 3 : à 4, il faut augmenter max_card"
    ),
    "Whether S is in the deck.": "Si S fait partie du paquet.",
    "The face-up cards, oldest first.": "Les cartes visibles, de la plus ancienne à la plus récente.",
    "Which cards would capture and, given the piles, who will win.": (
        "Quelles cartes prendraient la table et, si les piles sont données, qui va gagner."
    ),
    "The cards off the table that would capture it.": "Les cartes qui prendraient la table.",
    "How many cards are laid before the first capture.": (
        "Combien de cartes sont posées avant la première prise."
    ),
    "Capture the table when a card is the sum of two others.": (
        "Prenez la table quand une carte est la somme de deux autres."
    ),
    (
        "S and 0..31 are dealt into face-down piles. In turn, lay your top card on the table. If one card "
        "there is now the sum of two others, put them all under your pile and play again. S is 1 or 2. "
        "When a pile is empty, the biggest wins."
    ): (
        "S et 0..31 sont distribués en piles, face cachée. À votre tour, posez votre première carte sur "
        "la table. Si une carte y est alors la somme de deux autres, mettez-les toutes sous votre pile et "
        "rejouez. S vaut 1 ou 2. Dès qu'une pile est vide, la plus grosse gagne."
    ),
    "The most cards that a sum may add up.": "Le plus grand nombre de termes d'une somme.",
    "Capture the table when a card is twice another.": (
        "Prenez la table quand une carte est le double d'une autre."
    ),
    (
        "S and 0..31 are dealt into face-down piles. In turn, lay your top card on the table. If one card "
        "there is now twice another, put them all under your pile and play again. S is 1 or 2. When a "
        "pile is empty, the biggest wins."
    ): (
        "S et 0..31 sont distribués en piles, face cachée. À votre tour, posez votre première carte sur "
        "la table. Si une carte y est alors le double d'une autre, mettez-les toutes sous votre pile et "
        "rejouez. S vaut 1 ou 2. Dès qu'une pile est vide, la plus grosse gagne."
    ),
    "2 for doubles, 3 for triples.": "2 pour les doubles, 3 pour les triples.",
    "Capture the table when two numbers follow each other.": "Prenez la table quand deux nombres se suivent.",
    (
        "S, Z and 1..15 are dealt into face-down piles. In turn, lay your top card on the table. If two "
        "numbers there now follow each other, put all the cards under your pile and play again. S is 2 or "
        "3, and Z makes the next player miss a turn. When a pile is empty, the biggest wins."
    ): (
        "S, Z et 1..15 sont distribués en piles, face cachée. À votre tour, posez votre première carte "
        "sur la table. Si deux nombres s'y suivent, mettez toutes les cartes sous votre pile et rejouez. "
        "S vaut 2 ou 3, et Z fait passer le tour du joueur suivant. Dès qu'une pile est vide, la plus "
        "grosse gagne."
    ),
    "How many numbers in a row capture.": "Combien de nombres doivent se suivre.",
    "table: these cards already hold a combination, and are captured": (
        "table : ces cartes forment déjà une combinaison, et sont donc prises"
    ),
    "cards laid": "cartes posées",
    "This deck holds no combination.": "Ce paquet ne contient aucune combinaison.",
    "The first capture comes with card {count} on average.": (
        "La première prise vient en moyenne à la carte {count}."
    ),
    "free sets": "tables sans prise",
    "first capture": "première prise",
    "none yet": "encore aucune",
    "Cards that would capture: {cards}.": "Cartes qui prendraient la table : {cards}.",
    "Chance that the next card does: {chance}.": "Probabilité que la prochaine carte la prenne : {chance}.",
    "share of the win": "part de la victoire",
    # Black Jack
    "target must be at least max_card": "target doit valoir au moins max_card",
    "Your hidden card.": "Votre carte cachée.",
    "Each seat's face-up cards, in the order drawn; all the cards of a seat that is out.": (
        "Les cartes visibles de chaque joueur, dans l'ordre du tirage ; toutes les cartes d'un joueur "
        "éliminé."
    ),
    "Draw towards 21, and call when you think you lead.": (
        "Piochez vers 21, et dites « on compte » quand vous pensez mener."
    ),
    (
        "Each player gets one hidden card from S and 0..11. In turn, draw a card face up or, after your "
        "first draw, call, which ends the game for all. Past 21 you are out. S is 1 or 2. The best total "
        "wins."
    ): (
        "Chacun reçoit une carte cachée, parmi S et 0..11. À votre tour, piochez une carte visible ou, si "
        "vous avez déjà pioché, dites « on compte », ce qui arrête la partie pour tous. Au-delà de 21, "
        "vous êtes éliminé. S vaut 1 ou 2. Le meilleur total gagne."
    ),
    "The total not to pass: 21, or twice a max_card of 16 or more.": (
        "Le total à ne pas dépasser : 21, ou le double d'un max_card de 16 ou plus."
    ),
    "Whether to call or draw.": "Faut-il compter ou piocher ?",
    "Your seat; by default, the one whose turn it is.": (
        "Votre numéro de joueur ; par défaut, celui dont c'est le tour."
    ),
    "The chance to bust on a draw, and the share on a call.": (
        "Le risque de dépasser en piochant, et la part de la victoire en comptant."
    ),
    "A proven bracket on seat 0's share, for two players.": (
        "Un encadrement prouvé de la part du joueur 0, à deux joueurs."
    ),
    "Each seat's first face-up card.": "La première carte visible de chaque joueur.",
    "histories": "déroulements",
    "ask open_value or odds": "demandez open_value ou odds",
    "Each seat's share if every card is face up.": (
        "La part de chaque joueur si toutes les cartes sont visibles."
    ),
    "states": "états",
    "give hands, or ask odds": "donnez hands, ou demandez odds",
    "{players} players make up to {size} histories, where CFR proves nothing: ask open_value or odds": (
        "{players} joueurs font jusqu'à {size} déroulements, où CFR ne prouve rien : demandez open_value ou "
        "odds"
    ),
    "Under best play, seat 0's share of the win is between {low} and {high}.": (
        "En jouant au mieux, la part de la victoire du joueur 0 est entre {low} et {high}."
    ),
    "a bracket proven by best responses": "un encadrement prouvé par les meilleures réponses",
    "seat {seat} is past the target, and out": "le joueur {seat} a dépassé le total, et il est éliminé",
    "up: no hidden cards are left with which the others could still be in": (
        "up : il ne reste aucune carte cachée avec laquelle les autres seraient encore en jeu"
    ),
    "Your total is {total}, and a draw busts with a chance of {chance}.": (
        "Votre total est de {total}, et le risque de dépasser en piochant est de {chance}."
    ),
    "If all unseen cards are equally likely, a call wins {share}.": (
        "Si toutes les cartes inconnues sont aussi probables, compter gagne à {share}."
    ),
    "Since the others are still in, it wins only {share}.": (
        "Comme les autres sont encore en jeu, compter ne gagne qu'à {share}."
    ),
    "the others' choices are taken to tell nothing of their hidden cards": (
        "les choix des autres sont supposés ne rien dire de leur carte cachée"
    ),
    "up: players draw in turn, so list them from the one who drew first": (
        "up : on pioche chacun à son tour, donc commencez par le joueur qui a pioché le premier"
    ),
    "by the face-up cards, it is seat {seat}'s turn": (
        "d'après les cartes visibles, c'est au joueur {seat} de jouer"
    ),
    "Draw: nobody may call in the first round.": "Piochez : personne ne peut compter au premier tour.",
    "Call: the stock is empty.": "Comptez : la pioche est vide.",
    "Call.": "Dites « on compte ».",
    "Draw.": "Piochez.",
    "Best play calls {call} of the time here, and draws {draw}.": (
        "Ici, le meilleur jeu compte dans {call} des cas, et pioche dans {draw}."
    ),
    "the mix is from an equilibrium with a gap of {gap}; the call's odds are a model": (
        "la stratégie vient d'un équilibre à {gap} près ; les chances en comptant sont un modèle"
    ),
    "Call: it wins more often than a draw leaves you in.": (
        "Comptez : vous gagnez ainsi plus souvent qu'une pioche ne vous laisse en jeu."
    ),
    "Draw: a call cannot win.": "Piochez : compter ne peut pas gagner.",
    "The odds alone do not settle it.": "Les probabilités seules ne tranchent pas.",
    "one equilibrium, not a guarantee": "un équilibre parmi d'autres, pas une garantie",
    "With open hands, seat 0's share of the win is {share}.": (
        "À cartes visibles, la part de la victoire du joueur 0 est de {share}."
    ),
    "Expected draws: {draws}.": "Cartes piochées en moyenne : {draws}.",
    "hands: every seat has at least one card": "hands : chaque joueur a au moins une carte",
    "on a call": "en comptant",
    "on a draw": "en piochant",
    # Black soustractions
    "The count now.": "Le compte actuel.",
    "Subtract your cards from 100, and reach 0.": "Soustrayez vos cartes de 100, et arrivez à 0.",
    (
        "C and 0..19 are dealt out, and a count starts at 100. In turn, play a card no larger than the "
        "count and subtract it, or else drop out. C is any number of the deck. Reaching 0 wins; failing "
        "that, the last to play does. Easy: 0..11 from 30. Hard: 0..31 from 300."
    ): (
        "C et 0..19 sont distribués, et le compte part de 100. À votre tour, jouez une carte qui ne "
        "dépasse pas le compte et soustrayez-la, ou quittez la partie. C vaut n'importe quel nombre du "
        "paquet. Arriver à 0 gagne ; sinon, le dernier à avoir joué gagne. Facile : 0..11 depuis 30. "
        "Difficile : 0..31 depuis 300."
    ),
    "The level.": "Le niveau.",
    "What C is worth; by default wild, and none in the easy and hard levels.": (
        "La valeur de C ; par défaut wild, et none aux niveaux easy et hard."
    ),
    "The count at the start.": "Le compte de départ.",
    "Which card to play.": "Quelle carte jouer.",
    "The cards played so far, by everyone.": "Les cartes déjà jouées, par tous les joueurs.",
    "The count now; needed only once C has been played.": (
        "Le compte actuel ; utile seulement quand C a été jouée."
    ),
    "Each player's number of cards, clockwise from you.": (
        "Le nombre de cartes de chacun, en partant de vous dans le sens du jeu."
    ),
    "Every card that forces a win, with open hands.": (
        "Toutes les cartes qui forcent la victoire, à cartes visibles."
    ),
    "Who can force a win, with every card known.": (
        "Qui peut forcer la victoire, toutes les cartes étant connues."
    ),
    "Who can force a win, over every deal.": "Qui peut forcer la victoire, sur toutes les donnes.",
    "Who can force a win, over a sample of exactly solved deals.": (
        "Qui peut forcer la victoire, sur un échantillon de donnes résolues exactement."
    ),
    "No card can be played.": "Aucune carte ne peut être jouée.",
    "No card wins against best play.": "Aucune carte ne gagne contre le meilleur jeu.",
    "To force a win, play one of these: {cards}.": (
        "Pour forcer la victoire, jouez l'une de ces cartes : {cards}."
    ),
    "C wins as one of these: {values}.": "C gagne avec l'une de ces valeurs : {values}.",
    "The player dealt C can force a win in {rate} of them.": (
        "Le joueur qui reçoit C peut forcer la victoire dans {rate} d'entre elles."
    ),
    "Seat 0 can force a win in {rate} of the {deals} deals.": (
        "Le joueur 0 peut forcer la victoire dans {rate} des {deals} donnes."
    ),
    "forces a win": "force la victoire",
    "Seat 0 can force a win in {rate} of the deals.": (
        "Le joueur 0 peut forcer la victoire dans {rate} des donnes."
    ),
    "the cards played do not leave a count of {count}: list them all in played": (
        "les cartes jouées ne laissent pas un compte de {count} : donnez-les toutes dans played"
    ),
    (
        "after {turns} cards played, the next player holds {size}, not {count}: check hand and played, or "
        "give sizes"
    ): (
        "après {turns} carte(s) jouée(s), le joueur suivant en a {size}, et non {count} : vérifiez hand "
        "et played, ou donnez sizes"
    ),
    "Play {card}.": "Jouez {card}.",
    "Try {card}: it leaves the most room for a mistake.": (
        "Essayez {card} : c'est la carte qui laisse le plus de place à une erreur."
    ),
    "The count is {count}.": "Le compte est à {count}.",
    "No card forces a win against all the others together.": (
        "Aucune carte ne force la victoire contre tous les autres réunis."
    ),
    "card": "carte",
    "all layouts of the unseen cards count equally, and each is then played with open hands": (
        "toutes les répartitions des cartes inconnues comptent autant, et chacune se joue à cartes visibles"
    ),
    # Coucou
    "The mover has already placed a card this turn.": "Le joueur a déjà placé une carte pendant ce tour.",
    "The most positions with a choice to explore in one deal.": (
        "Le plus grand nombre de positions à choix à explorer dans une donne."
    ),
    "Put your top card on a neighbouring number.": "Posez votre première carte sur un nombre voisin.",
    (
        "C, S and 1..19 are dealt into face-up piles. In turn, put your top card on another player's pile "
        "if it is one above or below the card there, or if either is C or S, and go again. If you can "
        "place nothing, bring your bottom card to the top. The first to run out wins."
    ): (
        "C, S et 1..19 sont distribués en piles, face visible. À votre tour, posez votre première carte "
        "sur la pile d'un autre joueur si elle vaut un de plus ou de moins que la sienne, ou si l'une des "
        "deux est C ou S, puis rejouez. Si vous ne pouvez rien poser, remontez votre dernière carte sur "
        "le dessus. Le premier qui n'a plus de cartes gagne."
    ),
    "When several piles fit: the player's choice, or the first clockwise.": (
        "Quand plusieurs piles conviennent : au choix du joueur, ou la première dans le sens du jeu."
    ),
    "Which pile to play on.": "Sur quelle pile jouer.",
    "Each seat's top card.": "La carte du dessus de chaque joueur.",
    "with more than two, players choose their piles: set target to first, or ask forced_win": (
        "à plus de deux, les joueurs choisissent leur pile : mettez target à first, ou demandez forced_win"
    ),
    "turns": "tours",
    "piles: forced_win needs every card; with unseen cards, ask hint": (
        "piles : forced_win demande toutes les cartes ; avec des cartes inconnues, demandez hint"
    ),
    "raise max_states to search further": "augmentez max_states pour chercher plus loin",
    "piles: every top card is face up, and must be named": (
        "piles : chaque carte du dessus est visible, et doit être nommée"
    ),
    "Put {card} on seat {seat}'s {top}.": "Posez {card} sur le {top} du joueur {seat}.",
    "Nothing fits: the turn is over.": "Rien ne convient : le tour est fini.",
    "Nothing fits: bring your bottom card to the top.": (
        "Rien ne convient : remontez votre dernière carte sur le dessus."
    ),
    "choice": "choix",
    "all orders of the unseen cards count equally, and each is then played with open piles": (
        "tous les ordres des cartes inconnues comptent autant, et chacun se joue à piles connues"
    ),
    # Mémoire
    "the objective gain is for two players": "l'objectif gain se joue à deux",
    "The cards on the table whose place is known.": "Les cartes de la table dont la place est connue.",
    "The pairs already won; one card of each is enough.": (
        "Les paires déjà gagnées ; une carte de chacune suffit."
    ),
    "Instead of gone: the cards still on the table.": "À la place de gone : les cartes encore sur la table.",
    "How many pairs each seat has won.": "Le nombre de paires gagnées par chaque joueur.",
    "How many turns in a row were passes.": "Le nombre de tours passés à la suite.",
    "The first card of this turn, once it is face up.": "La première carte de ce tour, une fois retournée.",
    "lower max_card, or ask later in the game": (
        "baissez max_card, ou posez la question plus tard dans la partie"
    ),
    "Turn two cards over, and keep them if they total 15.": (
        "Retournez deux cartes, et gardez-les si leur somme est 15."
    ),
    (
        "0..15 lie face down. In turn, show two cards: keep them if they total 15, or else hide them "
        "again in place. A match earns no extra turn. The most pairs wins. Harder: 0..23 and Z."
    ): (
        "0..15 sont étalés face cachée. À votre tour, montrez deux cartes : gardez-les si leur somme est "
        "15, sinon cachez-les à la même place. Une paire ne fait pas rejouer. Celui qui a le plus de "
        "paires gagne. Plus difficile : 0..23 et Z."
    ),
    "Add Z, which matches nothing.": "Ajoute Z, qui ne va avec aucune carte.",
    "A match earns another turn.": "Une paire fait rejouer.",
    "Play for the share of the win, or for the lead in pairs.": (
        "Jouer pour la part de la victoire, ou pour l'avance en paires."
    ),
    "Which card to turn over, first or second.": "Quelle carte retourner, en premier ou en second.",
    "Each seat's payoff under best play.": "Le gain de chaque joueur en jouant au mieux.",
    "The mover's payoff for each option.": "Le gain de chaque choix, pour celui qui joue.",
    "{field}: {card} is no longer on the table": "{field} : {card} n'est plus sur la table",
    "lead in pairs": "avance en paires",
    "gone: Z is never won": "gone : Z ne se gagne jamais",
    "pairs_won comes to {total} pairs, but {count} have left the table": (
        "pairs_won totalise {total} paire(s), mais {count} ont quitté la table"
    ),
    "Turn over a card that nobody has seen.": "Retournez une carte que personne n'a vue.",
    "Turn over {cards}, and take the pair.": "Retournez {cards}, et prenez la paire.",
    "Turn over {cards} again, so as to show nothing new.": (
        "Retournez à nouveau {cards}, pour ne rien montrer de neuf."
    ),
    "Seat 0's {payoff} is {value}.": "Joueur 0, {payoff} : {value}.",
    "Expected turns: {turns}.": "Tours en moyenne : {turns}.",
    # Mistigri
    "Insist on fractions, or on decimals; by default, fractions when they are quick.": (
        "Exige des fractions, ou des décimaux ; par défaut, des fractions quand c'est rapide."
    ),
    "states in fractions": "états en fractions",
    "leave fractions out, for a numeric answer": "retirez fractions, pour une réponse numérique",
    "Lay pairs that total 15, and avoid Mistigri.": (
        "Posez des paires dont la somme est 15, et évitez Mistigri."
    ),
    (
        "M and 0..15 are dealt out. In turn, take a hidden card from the player before you, then lay one "
        "pair that totals 15 if you can. An empty hand leaves as a winner. Whoever keeps M loses."
    ): (
        "M et 0..15 sont distribués. À votre tour, tirez une carte cachée chez le joueur précédent, puis "
        "posez, si vous le pouvez, une paire dont la somme est 15. Qui n'a plus de cartes sort gagnant. "
        "Celui qui garde M perd."
    ),
    "Add Z, a second losing card.": "Ajoute Z, une seconde carte perdante.",
    "Lay one pair a turn, or all the dealt pairs before play.": (
        "Poser une paire par tour, ou toutes les paires reçues avant de jouer."
    ),
    "The pairs in your hand, and your chance of losing.": (
        "Les paires de votre main, et votre risque de perdre."
    ),
    "The pairs already laid; one card of each is enough.": (
        "Les paires déjà posées ; une carte de chacune suffit."
    ),
    "The seat about to draw; by default, yours.": "Le joueur qui va tirer ; par défaut, vous.",
    "Each seat's chance of losing, and the expected turns.": (
        "Le risque de perdre de chaque joueur, et le nombre moyen de tours."
    ),
    "Lay pairs that differ by 8, and avoid Mistigri.": (
        "Posez des paires dont la différence est 8, et évitez Mistigri."
    ),
    (
        "M and 0..15 are dealt out. In turn, take a hidden card from the player before you, then lay one "
        "pair that differs by 8 if you can. An empty hand leaves as a winner. Whoever keeps M loses."
    ): (
        "M et 0..15 sont distribués. À votre tour, tirez une carte cachée chez le joueur précédent, puis "
        "posez, si vous le pouvez, une paire dont la différence est 8. Qui n'a plus de cartes sort "
        "gagnant. Celui qui garde M perd."
    ),
    "loses": "perd",
    "Seat 0 loses with a chance of {chance}.": "Le risque de perdre du joueur 0 est de {chance}.",
    "to within {tolerance}": "à {tolerance} près",
    "laid: {card} is never laid": "laid : {card} ne se pose jamais",
    "hand: the partner of {card} is laid": "hand : la partenaire de {card} est déjà posée",
    "no layout of the cards fits this hand and these hand sizes": (
        "aucune répartition des cartes ne convient à cette main et à ces tailles de mains"
    ),
    "Your chance of losing is {chance}.": "Votre risque de perdre est de {chance}.",
    "Pairs to lay, in any order: {pairs}.": "Paires à poser, dans n'importe quel ordre : {pairs}.",
    "all layouts that fit your hand and the hand sizes count equally": (
        "toutes les répartitions qui conviennent à votre main et aux tailles des mains comptent autant"
    ),
    # Pharaon
    "Each seat's tokens.": "Les jetons de chaque joueur.",
    "Each seat's share, the chance of a tie, and the expected rounds.": (
        "La part de chaque joueur, la probabilité d'une égalité et le nombre moyen de manches."
    ),
    "ask with fewer tokens": "demandez avec moins de jetons",
    "The highest card takes a token from everyone.": "La plus forte carte prend un jeton à chacun.",
    (
        "Each player starts with 3, 4 or 5 tokens, for 2, 3 or 4 players. Each round deals one card each "
        "from C and 1..15, and the highest, C above all, takes a token from every other player. When "
        "someone has none left, the richest wins."
    ): (
        "Chacun commence avec 3, 4 ou 5 jetons, à 2, 3 ou 4 joueurs. À chaque manche, chacun reçoit une "
        "carte parmi C et 1..15, et la plus forte, C battant tout, prend un jeton à chaque autre joueur. "
        "Dès que quelqu'un n'en a plus, le plus riche gagne."
    ),
    "The outcome from the tokens on the table.": "L'issue de la partie, d'après les jetons actuels.",
    "tokens: somebody must have a token": "tokens : quelqu'un doit avoir un jeton",
    "Expected rounds: {rounds}. Chance of a tie: {tie}.": (
        "Manches en moyenne : {rounds}. Probabilité d'une égalité : {tie}."
    ),
    "tokens": "jetons",
    # Poker
    "The most cards that you may swap.": "Le plus grand nombre de cartes que vous pouvez échanger.",
    "Bet on the card that is the sum of the most others.": (
        "Misez sur la carte qui est la somme du plus grand nombre d'autres."
    ),
    (
        "Each round, everyone stakes 1 of their 10 tokens and gets 7 cards from S and 0..31. In turn, "
        "raise, fold or call. After a call, swap up to 2 cards. The pot goes to the card that is the sum "
        "of the most others, from 2 to 5, then to the larger sum. S is 1 or 2. The last player with "
        "tokens wins."
    ): (
        "À chaque manche, chacun mise 1 de ses 10 jetons et reçoit 7 cartes parmi S et 0..31. À votre "
        "tour, relancez, couchez-vous ou payez pour voir. Chacun échange alors jusqu'à 2 cartes. Le pot "
        "va à la carte qui est la somme du plus grand nombre d'autres, de 2 à 5, puis à la plus grande "
        "somme. S vaut 1 ou 2. Le dernier qui a des jetons gagne."
    ),
    "Each player's tokens at the start.": "Les jetons de chaque joueur au départ.",
    "Your combination, its equity, what to swap and how to bet.": (
        "Votre combinaison, ses chances, quoi échanger et comment miser."
    ),
    "The stake after each raise so far.": "La mise après chaque relance déjà faite.",
    "The swaps that give the best expected strength.": "Les échanges qui donnent la meilleure force moyenne.",
    "How a final hand fares against every other hand.": (
        "Ce que vaut une main finale contre toutes les autres."
    ),
    "All hands, by best combination.": "Toutes les mains, par meilleure combinaison.",
    "The expected strength after the best swap, over all hands.": (
        "La force moyenne après le meilleur échange, sur toutes les mains."
    ),
    "The opener's gain in one round of betting between two players.": (
        "Le gain de celui qui ouvre, sur un tour de mises à deux joueurs."
    ),
    "betting nodes": "situations de mise",
    "two players get independent ranks, and nobody swaps": (
        "deux joueurs reçoivent des rangs indépendants, et personne n'échange"
    ),
    "{question} is for two players": "{question} se pose à deux joueurs",
    "The opener gains {gain} tokens a round.": "Celui qui ouvre gagne {gain} jeton par manche.",
    "nothing": "rien",
    "pair (a sum of 2)": "une paire (somme de 2)",
    "trips (a sum of 3)": "un brelan (somme de 3)",
    "quads (a sum of 4)": "un carré (somme de 4)",
    "quint (a sum of 5)": "une quinte (somme de 5)",
    "{hands} hands fall into {ranks} ranks.": "{hands} mains se répartissent en {ranks} rangs.",
    "best combination": "meilleure combinaison",
    "hands": "mains",
    "of all hands": "part des mains",
    "Swap {cards}.": "Échangez {cards}.",
    "Keep all your cards.": "Gardez toutes vos cartes.",
    "swap": "échange",
    "expected strength": "force moyenne",
    "The best swap lifts the mean strength from 50% to {strength}.": (
        "Le meilleur échange porte la force moyenne de 50 % à {strength}."
    ),
    "Against one other hand, with no swaps, it wins {win}, ties {tie} and loses {lose}.": (
        "Contre une autre main, sans échange : victoire {win}, égalité {tie}, défaite {lose}."
    ),
    "raise to {stake}": "relancez à {stake}",
    "fold": "couchez-vous",
    "call": "payez pour voir",
    "raises must go up, to {tokens} at most": "raises doit monter, jusqu'à {tokens} au plus",
    "You hold no combination.": "Vous n'avez aucune combinaison.",
    "You hold {type}: {working}.": "Vous avez {type} : {working}.",
    "Betting advice needs two players, and {tokens} tokens at most.": (
        "Le conseil de mise demande deux joueurs, et {tokens} jetons au plus."
    ),
    "Before the swap, {bet}.": "Avant l'échange, {bet}.",
    "bet": "mise",
    "how often": "fréquence",
    "only the betting is a model": "seule la mise est un modèle",
    # Rami
    "The top card of the discard pile.": "La carte du dessus de la défausse.",
    "The other cards that you have seen, and cannot draw.": (
        "Les autres cartes que vous avez vues, et ne pouvez pas piocher."
    ),
    "How many of your turns to look ahead.": "Le nombre de vos tours à prévoir.",
    "ask with fewer turns": "demandez avec moins de tours",
    "Collect a card that is the sum of your three others.": (
        "Réunissez une carte qui est la somme de vos trois autres."
    ),
    (
        "Each player gets 4 cards from S and 0..20. In turn, take the top of the stock or of the discard "
        "pile, then discard. The first to hold a card that is the sum of the other three wins. S is 1 or "
        "2. Easy: 3 cards from 0..14. Hard: 7 cards from 0..31, a sum of two and a sum of three."
    ): (
        "Chacun reçoit 4 cartes parmi S et 0..20. À votre tour, prenez le dessus de la pioche ou de la "
        "défausse, puis jetez une carte. Le premier dont une carte est la somme des trois autres gagne. S "
        "vaut 1 ou 2. Facile : 3 cartes parmi 0..14. Difficile : 7 cartes parmi 0..31, une somme de deux "
        "et une somme de trois."
    ),
    "Whether to take or draw, and what to discard.": "Faut-il prendre ou piocher, et que jeter ?",
    "A lone player's best chance of Rami within some turns.": (
        "La meilleure chance de Rami d'un joueur seul, en quelques tours."
    ),
    "How many hands are a Rami.": "Combien de mains sont un Rami.",
    "Who forces Rami in a known deal of two players, and how fast.": (
        "Qui force le Rami dans une donne connue à deux joueurs, et en combien de tours."
    ),
    "The most turns to search, in all.": "Le plus grand nombre de tours à explorer, en tout.",
    "a lone player draws evenly from the unseen cards, and discards never return": (
        "un joueur seul pioche au hasard parmi les cartes inconnues, et les cartes jetées ne reviennent pas"
    ),
    "{ramis} of the {hands} hands are a Rami: {chance}.": (
        "{ramis} des {hands} mains sont un Rami : {chance}."
    ),
    "Rami within {turns} turn(s)": "Rami en {turns} tour(s) au plus",
    "{goal}, over all hands: {chance}.": "{goal}, sur toutes les mains : {chance}.",
    "draw from the stock": "piocher",
    "take {card}": "prendre {card}",
    "{goal}: {chance}.": "{goal} : {chance}.",
    "discard": "carte jetée",
    "Discard {card}.": "Jetez {card}.",
    "You already have a Rami.": "Vous avez déjà un Rami.",
    "Draw from the stock, then ask again with the new card in your hand.": (
        "Piochez, puis reposez la question avec la nouvelle carte dans votre main."
    ),
    "Take {top}, and discard {card}.": "Prenez {top}, et jetez {card}.",
    "Nobody can force Rami within {turns} turn(s).": "Personne ne peut forcer le Rami en {turns} tour(s).",
    "Seat {seat} forces Rami in {turns} turn(s), in all.": (
        "Le joueur {seat} force le Rami en {turns} tour(s), en tout."
    ),
}
