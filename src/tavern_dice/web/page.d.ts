// What the server sends the page. tables/view.py builds it.

interface Valuable {
  name: string;
  worth: number;
}

interface Seat {
  name: string;
  coin: number;
  credit: number;
  valuables: Valuable[];
  drinks: number;
  in_game: boolean;
  npc: string | null;
  puppet: boolean;
  free: boolean;
  waiting: boolean;
  leaving: boolean;
  broke: boolean;
  warning: string;
}

interface Offer {
  verb: string;
  name: string;
  label: string;
  meaning: string;
  warning: string;
  cost: number;
  picks: boolean;
  least: number;
  most: number;
  amounts: number[];
}

interface Asked {
  kind: "round" | "choice" | "roll" | "spin";
  count: number;
  sides: number;
  targets: string[];
  options: Offer[];
  anyone: boolean;
  explain: string;
  warning: string;
}

interface Holding {
  player: string;
  dice: number[];
  hand: string | null;
  category: string | null;
  wilds: number[];
  paid: number;
  still_in: boolean;
  declared: boolean;
  leads: boolean;
  count_off: number[];
}

interface DevilBoard {
  phase: string;
  roller: string | null;
  dice: number[];
  missing: number[];
  needed: number;
  wanted: string;
  bargained: boolean;
}

interface BonesBoard {
  phase: string;
  stake: number;
  holdings: Holding[];
}

type RuleValue = string | number | boolean;

interface Table {
  id: string;
  game: string;
  title: string;
  version: number;
  moved: number;
  rounds: number;
  turn: string | null;
  pot: number;
  pot_valuables: Valuable[];
  temple: number;
  players: { name: string }[];
  dice: "thrown" | "real" | "loadable";
  rules: Record<string, RuleValue>;
  locked: boolean;
  closed: boolean;
  coach: boolean;
  timer: number;
  purse: number;
  deadline: number | null;
  automatic: boolean;
  undo: string | null;
  spare_seats: number;
  may_add_seats: boolean;
  opener: string | null;
  winner: string | null;
  outcome: string;
  seats: Seat[];
  asked: Asked;
  board: DevilBoard | BonesBoard | null;
  seal: { hash: string; randomness: string[]; throws: number } | null;
}

/** An event or a line of the log. Which of the facts it has depends on its kind. */
interface Happening {
  kind: string;
  text: string | null;
  player?: string;
  at?: string;
  to?: string;
  amount?: number;
  dice?: number[];
  showing?: number[];
  face?: number;
  die?: number;
  bargain?: boolean;
  why?: string;
}

interface Role {
  host: boolean;
  seats: string[];
  loads: { player?: string; dice?: number[]; target?: string }[];
}

interface Update {
  type: "update";
  table: Table;
  events: Happening[];
}

interface State {
  type: "state";
  table: Table;
  log?: Happening[];
  now?: number;
}

interface HouseRule {
  name: string;
  label: string;
  help: string;
  kind: "amount" | "switch" | "choice";
  choices: (string | number)[];
  default: RuleValue;
  friendly: RuleValue;
}

interface Tavern {
  rules: Record<string, HouseRule[]>;
  hands: { category: string; name: string }[];
  dice: Record<string, string>;
  regulars: { style: string; name: string; manner: string }[];
  urls: string[];
}

interface Throw {
  among: number;
  picks: number[];
}

interface Ledger {
  accounts: {
    name: string;
    start: number;
    end: number;
    net: number;
    won: Valuable[];
    lost: Valuable[];
    drinks: number;
  }[];
  temple: number;
  rounds: number;
  history: Record<string, (number | null)[]>;
}

type Child = Node | string | number | false | null | undefined;
