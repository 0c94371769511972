/** What may stand inside a described element. JSDoc cannot say this, since it refers to itself. */
type Child = import("./shared/render.js").Described | Node | string | number | false | null | undefined | Child[];

// Views are handed their page's controller, and never import it.
type StageController = import("./stage/controller.js").StageController;
type TableController = import("./table/controller/table.js").TableController;
type ChatController = import("./referee/controller.js").ChatController;
type FrontController = import("./front/controller.js").FrontController;
type CampaignController = import("./campaign/controller.js").CampaignController;
type Words = ReturnType<typeof import("./shared/words.js").wordsFor>;
