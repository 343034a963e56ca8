/** Told about work that may take long. */
export type Progress = (task: string, done: number, total?: number) => void;
