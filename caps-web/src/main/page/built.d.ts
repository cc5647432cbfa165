/** What build.js puts into the page. */
declare const BUILT: {
  readonly version: string;
  readonly worker: string;
  readonly captureScript: string;
  readonly captures: Readonly<Record<string, string>>;
};
