/** What may stand inside a described element. JSDoc cannot say this, since it refers to itself. */
type Child = import("./render.js").Described | Node | string | number | false | null | undefined | Child[];
