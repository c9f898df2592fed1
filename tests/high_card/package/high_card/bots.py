from stammtisch.bots import Bots

BOTS = Bots(steady=lambda view, dice: view.legal_moves[0])  # It doubles, and shows its lowest.
