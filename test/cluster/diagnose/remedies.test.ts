import { planeForFile } from '@/test/support/plane-for-file';
import { describeControllers, QUEUE } from './controllers';
import { doctorOn } from './doctor';
import { describeKubernetes } from './kubernetes';
import { describeLastResorts } from './last-resorts';
import { describeProviders } from './providers';
import { describeUsages } from './usages';
import { describeWaits } from './waits';

// A control plane is costly, so these subjects share one. `leftovers.ts` runs on that of teardown/no-collector.test.ts.
const plane = planeForFile({ kinds: [QUEUE] });
const doctor = doctorOn(plane);

// First, because its deadlock takes half a minute, which the others can use.
describeUsages(plane, doctor);
describeControllers(plane, doctor);
describeProviders(plane, doctor);
describeLastResorts(plane, doctor);
describeKubernetes(plane, doctor);
describeWaits(plane, doctor);
