import { vi } from 'vitest';
import { planeForFile } from '../../support/plane-for-file';
import { describeChart } from './chart';
import { describeClients } from './clients';
import { describeClusterState } from './cluster-state';
import { describeKilledProcesses } from './killed-processes';
import { describeTeamServer } from './team-server';

// Each of these starts several processes, one after another.
vi.setConfig({ testTimeout: 300_000 });

// A control plane is costly, so these subjects share one.
const plane = planeForFile();

describeTeamServer(plane);
describeChart(plane);
describeClusterState(plane);
describeKilledProcesses(plane);
describeClients(plane);
