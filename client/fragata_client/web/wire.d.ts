// Made from the Structs in shared/fragata_shared: change those, and run `make format`.

declare namespace wire.admin {
  type Visit = {
    player: string | null;
    name: string | null;
    seat: string | null;
    address: string;
  };
  type LiveRoom = {
    code: string;
    game: string;
    status: "over" | "playing" | "waiting";
    listed: boolean;
    owner: string | null;
    people: wire.admin.Visit[];
  };
  type LiveRooms = {
    rooms: wire.admin.LiveRoom[];
    next?: string | null;
  };
  type RoomInside = {
    state: wire.messages.State;
    players: Record<string, string>;
    people: wire.admin.Visit[];
    closed: boolean;
  };
  type Line = {
    room: string;
    number: number;
    player: string;
    name: string;
    text: string;
  };
  type Lines = {
    lines: wire.admin.Line[];
    next: string | null;
  };
  type Tournaments = {
    tournaments: wire.tournaments.TournamentSummary[];
    next: string | null;
  };
  type Ban = {
    who: string;
    reason: string;
    until?: number;
  };
  type Bans = {
    bans: wire.admin.Ban[];
  };
  type NewSanction = {
    who: string;
    reason?: string;
    minutes?: number;
  };
  type Sanction = {
    kind: "ban" | "mute";
    who: string;
    name: string | null;
    reason: string;
    until: number | null;
  };
  type Sanctions = {
    sanctions: wire.admin.Sanction[];
    next: string | null;
  };
  type FoundPlayer = {
    id: string;
    name: string;
    rooms?: number;
    bot?: boolean;
    online?: boolean;
    banned?: boolean;
    muted?: boolean;
  };
  type FoundPlayers = {
    players: wire.admin.FoundPlayer[];
    next: string | null;
  };
  type PlayerDetails = {
    id: string;
    name: string;
    bot: boolean;
    created: number;
    ratings: Record<string, wire.api.Rating>;
    sanctions: wire.admin.Sanction[];
    addresses: string[];
  };
  type Reporter = {
    player: string;
    name: string;
    reason: string;
  };
  type Report = {
    id: string;
    at: number;
    player: string;
    name: string;
    present_name: string;
    room: string | null;
    line: number | null;
    context: wire.admin.Line[];
    reporters: wire.admin.Reporter[];
  };
  type Reports = {
    reports: wire.admin.Report[];
    next: string | null;
  };
  type AuditEntry = {
    number: number;
    at: number;
    by: string;
    action: string;
    target: string;
    name: string | null;
    detail: string;
  };
  type Audit = {
    entries: wire.admin.AuditEntry[];
    next: string | null;
  };
  type Minute = {
    at: number;
    players: number;
    moves: number;
    delay: number;
    refusals: number;
    memory: number | null;
  };
  type Alert = {
    kind: string;
    details: Record<string, string | number>;
  };
  type Now = {
    players: number;
    rooms: number;
    history: wire.admin.Minute[];
    warnings: wire.admin.Alert[];
    database: number;
    cap: number | null;
    daily_backups: boolean;
    backup: number | null;
    nodes: number;
    tournaments: number;
    reports: number;
  };
  type SignIn = {
    url: string;
    expires: number;
  };
  type Session = {
    token: string;
    expires: number;
  };
  type NewLobbyTexts = {
    name?: string;
    welcome?: string;
    announcement?: string;
  };
  type NewNotice = {
    text: string;
  };
  type Done = {
    count: number;
  };
  type Invitation = {
    url: string;
    members_only: boolean;
  };
}

declare namespace wire.api {
  type Naming = {
    name: string;
  };
  type NewPlayer = {
    name: string;
    bot?: boolean;
    members_code?: string;
  };
  type Player = {
    id: string;
    name: string;
    bot?: boolean;
  };
  type Rating = {
    name: string;
    rating: number;
    games: number;
  };
  type Profile = {
    id: string;
    name: string;
    ratings: Record<string, wire.api.Rating>;
    has_recovery_code: boolean;
    bot?: boolean;
  };
  type Leaderboard = {
    players: wire.api.Rating[];
  };
  type Recovery = {
    code: string;
  };
  type QuickMatch = {
    game: string;
    options: unknown;
    room: string | null;
  };
  type Search = {
    game: string;
    options: Record<string, unknown>;
    names: string[];
    yours: boolean;
  };
  type Searches = {
    waiting: wire.api.Search[];
  };
  type Guest = {
    id: string;
    name: string;
    token: string;
    bot?: boolean;
  };
  type NewRoom = {
    game: string;
    options: unknown;
    listed: boolean;
  };
  type RoomLink = {
    code: string;
    url: string;
  };
  type RoomSummary = {
    code: string;
    game: string;
    status: "over" | "playing" | "waiting";
    seats: Record<string, wire.messages.Occupant | null>;
    open: string[];
    watchers: number;
    you: string | null;
    result: wire.messages.Result | null;
    ended: number | null;
    rating_change: number | null;
    kind: string;
    searching: boolean;
  };
  type Person = {
    who: string;
    name: string | null;
    seat: string | null;
    namesake?: number;
  };
  type People = {
    people: wire.api.Person[];
    removed?: wire.api.Person[];
  };
  type RoomPage = {
    rooms: wire.api.RoomSummary[];
    next: string | null;
  };
  type OptionField = {
    name: string;
    type: string;
    default: boolean | number | string | null;
    choices?: (string | number)[];
    min?: number;
    max?: number;
  };
  type GameInfo = {
    name: string;
    texts: Record<string, Record<string, string>>;
    options: wire.api.OptionField[];
    plain_board: boolean;
    quick: boolean;
    computer?: Record<string, unknown>;
    card?: string;
  };
  type ServerInfo = {
    id: string;
    version: string;
    games: string[];
    url: string;
    web: string;
    chat: boolean;
    cards: Record<string, string>;
    members_only: boolean;
  };
}

declare namespace wire.board {
  type Phrase = {
    key: string;
    values?: Record<string, string | number>;
    players?: Record<string, string>;
  };
  type Cell = {
    text?: string;
    move?: unknown;
  };
  type Choice = {
    label: string | wire.board.Phrase;
    move: unknown;
  };
  type Board = {
    lines?: (string | wire.board.Phrase)[];
    grid?: wire.board.Cell[][];
    choices?: wire.board.Choice[];
  };
}

declare namespace wire.club {
  type LobbyTexts = {
    name: string;
    welcome: string;
    announcement: string;
  };
  type RoomReport = {
    line?: number;
    seat?: string;
    reason?: string;
  };
  type NameReport = {
    name: string;
    reason?: string;
  };
}

declare namespace wire.frigates {
  type Verdict = {
    winner: string | null;
    turns: number;
    by_limit?: boolean;
  };
  type BetterBuild = {
    build: wire.frigates.Build;
    verdict: wire.frigates.Verdict;
  };
  type ReviewedTurn = {
    turn: number;
    seat: string;
    orders: string[];
    ships: Record<string, wire.frigates.Ship>;
    before: wire.frigates.Verdict;
    after: wire.frigates.Verdict;
    lost: "draw" | "win" | null;
    better: string[] | null;
    earlier?: Record<string, wire.messages.Occupant>;
    quiet?: number;
  };
  type Review = {
    rules: "classic" | "single-shot";
    names: Record<string, string>;
    opening: wire.frigates.Verdict;
    decided_by: "builds" | "coin" | null;
    turns: wire.frigates.ReviewedTurn[];
    ships: Record<string, wire.frigates.Ship>;
    result: wire.messages.Result | null;
    quiet_turns: number;
    better_build: wire.frigates.BetterBuild | null;
  };
  type Hint = {
    turn: number;
    orders: string[];
    verdict: wire.frigates.Verdict;
  };
  type Build = {
    actions: number;
    armour: number;
    power: number;
    range: number;
  };
  type PuzzleMove = {
    orders: string[];
  };
  type PuzzleView = {
    rules: "classic" | "single-shot";
    turns: number;
    ships: Record<string, wire.frigates.Ship>;
    outcome: "escaped" | "lost" | "open" | "slower" | "solved";
    defence: string[] | null;
  };
  type PuzzleHint = {
    square: string;
    orders: string[];
  };
  type Ship = {
    square: string;
    heading: string;
    armour: number;
    disabled: boolean;
    build: wire.frigates.Build;
  };
  type Clock = {
    seconds: number;
    increment: number;
  };
  type Position = {
    ships: Record<string, wire.frigates.Ship>;
    to_move: "east" | "west";
    quiet: number;
  };
  type Options = {
    rules: "classic" | "single-shot";
    opponent: "admiral" | "cadet" | "captain" | "human" | "officer";
    quiet_turns: number;
    clock: wire.frigates.Clock | null;
    position: wire.frigates.Position | null;
    start?: "even" | "shipyard";
    threats?: boolean;
    first?: "east" | "west";
  };
  type Move = {
    build?: wire.frigates.Build;
    turn?: number;
    orders?: string[];
    draw?: boolean;
  };
  type Berth = {
    ready: boolean;
    build?: wire.frigates.Build;
    previous?: wire.frigates.Build;
  };
  type Pose = {
    square: string;
    heading: string;
    armour: number;
  };
  type Turn = {
    turn: number;
    orders: string[];
    ship: wire.frigates.Pose;
    enemy: wire.frigates.Pose;
  };
  type LoggedTurn = {
    turn: number;
    orders: string[];
    ship: wire.frigates.Pose;
    enemy: wire.frigates.Pose;
    seat: string;
    earlier?: Record<string, wire.messages.Occupant>;
  };
  type Log = {
    turns: wire.frigates.LoggedTurn[];
  };
  type ShipyardView = {
    phase: "build";
    rules: "classic" | "single-shot";
    turn: number;
    to_move: string | null;
    last: Record<string, wire.frigates.Turn | null>;
    ships: Record<string, wire.frigates.Berth>;
    start: "even" | "shipyard";
    clock?: wire.frigates.Clock;
  };
  type BattleView = {
    phase: "battle";
    rules: "classic" | "single-shot";
    turn: number;
    to_move: string | null;
    last: Record<string, wire.frigates.Turn | null>;
    ships: Record<string, wire.frigates.Ship>;
    quiet_left: number;
    draw_offer: string | null;
    clocks: Record<string, number> | null;
    quiet_turns: number;
    draw_declined: string | null;
    threats: boolean;
  };
}

declare namespace wire.hangman {
  type Options = {
    mode: "bonus" | "crazy" | "normal";
    difficulty: "easy" | "hard" | "medium";
    language: "en" | "es";
    category: string | null;
    words: string[] | string | null;
    file: string | null;
    column: number | null;
    clue_column: number | null;
    heading: boolean | null;
    heading_rows: number | null;
    entries: "cells" | "column" | "lines" | null;
    sheet: number | null;
    party: "race" | "setter" | "solo" | "together";
    rounds: number | null;
    turn_seconds: number | null;
  };
  type Move = {
    guess?: string;
    word?: string;
    spend?: "reveal" | "undo";
    word_number?: number;
  };
  type Guess = {
    seat: string;
    letter: string;
    found: number;
  };
  type Progress = {
    status: "guessing" | "hanged" | "solved";
    found: number;
    errors: number;
    points: number;
  };
  type Tally = {
    word: string;
    played: number;
    missed: number;
  };
  type View = {
    pattern: string;
    misses: string[];
    errors: number;
    limit: number;
    word: string | null;
    phase: "ended" | "guessing" | "setting" | "waiting";
    mode: "bonus" | "crazy" | "normal";
    party: "race" | "setter" | "solo" | "together";
    difficulty: "easy" | "hard" | "medium";
    language: "en" | "es";
    category: string | null;
    round: number;
    rounds: number;
    to_move: string | null;
    setter: string | null;
    hits: string[];
    last: wire.hangman.Guess | null;
    guessers: string[];
    scores: Record<string, number>;
    solved: number;
    streaks: Record<string, number>;
    bonuses: number;
    previous: string | null;
    remaining: number | null;
    skipped: number[];
    column?: number;
    cut_short?: boolean;
    lost_turn?: boolean;
    progress?: Record<string, wire.hangman.Progress>;
    blanks?: number;
    tally?: wire.hangman.Tally;
    missed?: wire.hangman.Tally[];
    clue?: string;
    extra_letters?: string;
    own_list?: boolean;
    word_number?: number;
  };
  type LeftOut = {
    line: number;
    cause: string;
    text: string;
    char?: string;
  };
  type Preview = {
    count: number;
    words: string[];
    columns: number;
    skipped: wire.hangman.LeftOut[];
    skipped_count: number;
    clues: (string | null)[];
    rows: string[][];
    column: number | null;
    entries: "cells" | "column" | "lines";
    heading: boolean;
    heading_rows: number;
    whole_lines: boolean;
    language: "en" | "es" | null;
    encoding: string | null;
    sheets: string[];
    sheet: number | null;
    suggested_clues: number | null;
  };
  type Catalogue = {
    categories: Record<string, string[]>;
  };
}

declare namespace wire.life {
  type Options = {
    rows?: number;
    cols?: number;
    density?: number;
    seed?: number;
    rule?: string;
    edges?: "dead" | "none" | "wrap";
    pattern?: string;
    file?: string;
    library?: string;
    endless?: boolean;
  };
  type Drawing = {
    alive: [number, number][];
    dead: [number, number][];
    origin: [string, string];
  };
  type Rerun = {
    turns: number;
    show: "all" | "last" | "step";
    rule: string | null;
    speed: number | null;
  };
  type Move = {
    run?: number;
    turns?: number;
    pause?: true;
    step?: number;
    goto?: number | string;
    reset?: true;
    rule?: string;
    draw?: wire.life.Drawing;
    load?: wire.life.Options;
    until?: number;
    rerun?: wire.life.Rerun;
    undo?: true;
    redo?: true;
    edges?: "none";
  };
  type Fate = {
    kind: "cycle" | "extinct" | "spaceship" | "still";
    since: number;
    period: number;
    speed?: string;
    direction?: string;
  };
  type View = {
    edges: "dead" | "none" | "wrap";
    rows: number | null;
    cols: number | null;
    rule: string;
    generation: number;
    population: number;
    running: boolean;
    speed: number;
    reached: number;
    fate: wire.life.Fate | null;
    chart: [number, number][];
    goal: number | null;
    last_edit: number;
    undo: "draw" | "load" | "reset" | "rule" | null;
    redo: "draw" | "load" | "reset" | "rule" | null;
    reached_edge: number | null;
    bounds: (number | string)[] | null;
    exact: Record<string, string>;
    outgrown: number | null;
    name: string;
    comments: string[];
    library: string;
  };
  type LibraryPattern = {
    id: string;
    kind: "growth" | "gun" | "methuselah" | "oscillator" | "spaceship" | "still";
    rows: number;
    cols: number;
    cells: [number, number][];
  };
  type Stamp = {
    rows: number;
    cols: number;
    cells: [number, number][];
    rule: string;
  };
  type Library = {
    patterns: wire.life.LibraryPattern[];
    rules: Record<string, string>;
    max_side: number;
    endless: boolean;
  };
}

declare namespace wire.live {
  type Live = {
    type: "live";
    games: wire.messages.State[];
  };
}

declare namespace wire.melee {
  type Sea = {
    size: number;
    islands: string[];
  };
  type Options = {
    ships: number;
    computers: ("cadet" | "captain" | "officer")[];
    round_seconds: number | null;
    islands: boolean;
  };
  type Move = {
    build?: wire.frigates.Build;
    round?: number;
    orders?: string[];
  };
  type Ship = {
    square: string;
    heading: string;
    armour: number;
    build: wire.frigates.Build;
  };
  type Shot = {
    seat: string;
    lane: string[];
    hit?: string;
    damage?: number;
    rake?: boolean;
  };
  type Beat = {
    ships: Record<string, wire.frigates.Pose>;
    stopped: Record<string, "edge" | "island" | "ship">;
    shots: wire.melee.Shot[];
    reloading: string[];
    sunk: string[];
  };
  type Round = {
    round: number;
    storm: number;
    ships: Record<string, wire.melee.Ship>;
    orders: Record<string, string[]>;
    beats: wire.melee.Beat[];
    battered: string[];
    foundered: string[];
  };
  type Start = {
    square: string;
    heading: string;
  };
  type ShipyardView = {
    phase: "build";
    round: number;
    size: number;
    islands: string[];
    storm: number;
    next_storm: number;
    sealed: string[];
    orders: string[] | null;
    last: wire.melee.Round | null;
    sunk: string[][];
    resigned: string[];
    ships: Record<string, wire.frigates.Berth>;
    starts: wire.melee.Start[];
  };
  type BattleView = {
    phase: "battle";
    round: number;
    size: number;
    islands: string[];
    storm: number;
    next_storm: number;
    sealed: string[];
    orders: string[] | null;
    last: wire.melee.Round | null;
    sunk: string[][];
    resigned: string[];
    ships: Record<string, wire.melee.Ship>;
  };
  type Captaincy = {
    seat: string;
    name: string;
    computer: boolean;
    round: number;
  };
  type Replay = {
    size: number;
    islands: string[];
    names: Record<string, string>;
    rounds: wire.melee.Round[];
    captaincies: wire.melee.Captaincy[];
    resigned: Record<string, number>;
  };
}

declare namespace wire.messages {
  type Message = {
    type: "Message";
  };
  type Hello = {
    type: "hello";
    token?: string;
    password?: string;
  };
  type Ping = {
    type: "ping";
  };
  type Window = {
    rows: number;
    cols: number;
    top?: string;
    left?: string;
    zoom?: number;
  };
  type Look = {
    type: "look";
    window?: wire.messages.Window;
    follow?: boolean;
  };
  type Sit = {
    type: "sit";
    id: string;
    seat?: string;
  };
  type Stand = {
    type: "stand";
    id: string;
  };
  type OpenSeat = {
    type: "open_seat";
    id: string;
    seat?: string;
  };
  type CloseSeat = {
    type: "close_seat";
    id: string;
    seat?: string;
  };
  type Move = {
    type: "move";
    id: string;
    move: unknown;
  };
  type Resign = {
    type: "resign";
    id: string;
  };
  type Start = {
    type: "start";
    id: string;
  };
  type Skip = {
    type: "skip";
    id: string;
  };
  type End = {
    type: "end";
    id: string;
  };
  type Claim = {
    type: "claim";
    id: string;
  };
  type Rematch = {
    type: "rematch";
    id: string;
    wanted?: boolean;
    variant?: string;
  };
  type Say = {
    type: "chat";
    id: string;
    text: string;
  };
  type Guard = {
    type: "guard";
    id: string;
    locked?: boolean;
    password?: string;
  };
  type Remove = {
    type: "remove";
    id: string;
    who: string;
  };
  type Readmit = {
    type: "readmit";
    id: string;
    who: string;
  };
  type Configure = {
    type: "configure";
    id: string;
    shared?: boolean;
    chat?: boolean;
  };
  type Occupant = {
    name: string;
    computer: boolean;
    namesake?: number;
    bot?: boolean;
  };
  type Result = {
    winner: string | null;
    reason: string;
    ranks?: Record<string, number>;
  };
  type State = {
    type: "state";
    seq: number;
    code: string;
    game: string;
    status: "over" | "playing" | "waiting";
    you: string | null;
    owner: boolean;
    seats: Record<string, wire.messages.Occupant | null>;
    open: string[];
    offered: string[];
    shared: boolean;
    startable: boolean;
    view: unknown;
    result: wire.messages.Result | null;
    remaining?: number;
    chat?: boolean;
    locked?: boolean;
    has_password?: boolean;
    rated?: boolean;
    wins?: Record<string, number>;
    rematch?: string[];
    next?: string;
    kind?: string;
    can?: string[];
    awaited?: string[];
    board?: wire.board.Board;
    fault?: string;
    tournament?: string;
  };
  type Presence = {
    type: "presence";
    watchers: number;
    away: string[];
    gone?: string[];
  };
  type ChatLine = {
    number: number;
    player: string;
    name: string;
    seat: string | null;
    text: string;
    namesake?: number;
  };
  type Chat = {
    type: "chat";
    lines: wire.messages.ChatLine[];
  };
  type Notice = {
    type: "notice";
    text: string;
  };
  type Ok = {
    type: "ok";
    id: string;
    seq: number;
  };
  type Error = {
    type: "error";
    code: string;
    message: string;
    cause?: string;
    details?: Record<string, string | number>;
    id?: string;
  };
  type Pong = {
    type: "pong";
  };
  type Frame = {
    type: "frame";
    number: number;
    base: number | null;
    rows: number;
    cols: number;
    generation: number;
    population: number;
    cells: string;
  };
  type WindowFrame = {
    type: "window";
    top: string;
    left: string;
    zoom: number;
    rows: number;
    cols: number;
    generation: string;
    population: string;
    cells: string;
    fitted?: boolean;
  };
}

declare namespace wire.puzzles {
  type Progress = {
    today: string;
    course: string[];
    solved: string[];
    streak: number;
    best_streak: number;
  };
  type Attempt = {
    moves: unknown[];
  };
  type Answer = {
    view: unknown;
    solved: boolean;
  };
}

declare namespace wire.tournaments {
  type NewTournament = {
    game: string;
    system: "arena" | "knockout" | "round-robin";
    options: unknown;
    name: string | null;
    minutes: number | null;
    games: number;
    computers: string[];
    rated: boolean;
    listed: boolean;
  };
  type Standing = {
    entrant: number;
    name: string;
    rank: number;
    points: number;
    won: number;
    drawn: number;
    lost: number;
    tiebreak: number;
    computer?: boolean;
    paused?: boolean;
    namesake?: number;
    bot?: boolean;
  };
  type TournamentGame = {
    code: string;
    status: "over" | "playing" | "waiting";
    entrants: number[];
    points?: number[];
  };
  type Tie = {
    entrants: (number | null)[];
    points: number[];
    winner: number | null;
    over: boolean;
  };
  type Tournament = {
    type: "tournament";
    code: string;
    name: string;
    game: string;
    system: "arena" | "knockout" | "round-robin";
    status: "over" | "playing" | "waiting";
    minutes: number | null;
    games_each: number;
    rated: boolean;
    standings: wire.tournaments.Standing[];
    games: wire.tournaments.TournamentGame[];
    played: number;
    bracket: wire.tournaments.Tie[][];
    remaining: number | null;
    owner: boolean;
    you: number | null;
    your_game: string | null;
    can: string[];
    missed?: boolean;
    removed?: boolean;
  };
  type TournamentSummary = {
    code: string;
    name: string;
    game: string;
    system: "arena" | "knockout" | "round-robin";
    status: "over" | "playing" | "waiting";
    entrants: number;
    yours: boolean;
  };
  type TournamentList = {
    tournaments: wire.tournaments.TournamentSummary[];
  };
  type Playable = {
    game: string;
    systems: ("arena" | "knockout" | "round-robin")[];
    computers: string[];
  };
  type Playables = {
    games: wire.tournaments.Playable[];
  };
}
