import { workerData } from 'node:worker_threads';
import { processBatches } from './bulk-jobs.js';

processBatches(workerData.job, workerData.share);
